"""Write an accepted decision as the next record of the project, in the form that its other records have."""
