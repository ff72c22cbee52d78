"""Find what goes against an accepted rule or rename in files, and fix retired names.

What each kind of check matches is in ``text/check_matcher/``, where a hook can import it.
"""
