packages:
  - packages/*
  - apps/*
engineStrict: true
