"""`inforce doctor`: whether each part is sound, and a real event gets through each hop."""
