"""The steps of a comparison: find where two sentences differ, then whether they speak of one setting."""
