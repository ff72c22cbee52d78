from inforce.text.names.uses import Use as Use
