"""What a person switches on this machine: the hooks, and the models in use."""
