framework:
  secret: not-a-secret
  router: {utf8: true}
  annotations: false
  php_errors: {log: false}
