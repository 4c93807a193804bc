# A configuration for nightly runs: longer sequences, and e-mail when they fail.
application:
  command: [build/app]
tests:
  lengths: {1: all, 2: 20000, 3: 20000, 4: 10000}
  explore: 30000
mail:
  server: smtps://mail.example.org:465
  user: dart-ci   # its password is in the variable DART_CI_SMTP_PASSWORD
  from: dart-ci@example.org
  to: [team@example.org]
