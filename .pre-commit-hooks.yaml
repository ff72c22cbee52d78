- id: inforce-check
  name: inforce check
  description: Fail if a file uses a name that an accepted rename has retired.
  entry: inforce check
  language: python
  types: [text]
  require_serial: true
