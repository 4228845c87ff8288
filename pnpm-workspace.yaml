packages:
  - packages/*
  - profiles
  - tests

# The 0.1.0-rc.8 host crashes at boot on the newest Cordis and its plugins. These were released together.
overrides:
  "@deepseek-ai/cordis": 4.0.2
  "@deepseek-ai/cordis-plugin-group": 1.0.2
  "@deepseek-ai/cordis-plugin-hmr": 1.0.17
  "@deepseek-ai/cordis-plugin-include": 1.0.7
  "@deepseek-ai/cordis-plugin-loader": 1.0.3
  "@deepseek-ai/cordis-plugin-timer": 1.1.4
  # Only the character maps of pdfjs-dist are used, and they need no canvas.
  pdfjs-dist>@napi-rs/canvas: "-"

# Scripts run on the Node of devDependencies, so `engines` are checked against it, not the one that starts pnpm.
nodeVersion: 24.16.0

allowBuilds:
  node: true
  pnpm: true
  "@deepseek-ai/dsh-subprocess-local": false
  "@google/genai": false
  koffi: false
  node-pty: false
  protobufjs: false

# The host that development and the tests run on.
catalog:
  "@deepseek-ai/cordis": 4.0.2
  "@deepseek-ai/dsh": 0.1.0-rc.8
  "@deepseek-ai/dsh-app-boot": 0.1.0-rc.8
  "@deepseek-ai/dsh-credentials-local": 0.1.0-rc.8
  "@deepseek-ai/dsh-home-paths": 0.1.0-rc.8
  "@deepseek-ai/dsh-settings-file": 0.1.0-rc.8
  "@deepseek-ai/dsh-llm": 0.1.0-rc.8
  "@deepseek-ai/dsh-system-prompt": 0.1.0-rc.8
  "@deepseek-ai/dsh-tools": 0.1.0-rc.8
  "@deepseek-ai/dsh-web": 0.1.0-rc.8
  "@deepseek-ai/dsh-launch-environment": 0.1.0-rc.8
  "@deepseek-ai/schemastery": ^3.18.1

# The hosts that a published plugin accepts.
catalogs:
  peers:
    "@deepseek-ai/cordis": ^4.0.1
    "@deepseek-ai/dsh-llm": ^0.1.0-rc.8 || ^0.1.5-rc.2 || ^0.2.0-rc.2
    "@deepseek-ai/dsh-system-prompt": ^0.1.0-rc.8 || ^0.1.5-rc.2 || ^0.2.0-rc.2
    "@deepseek-ai/dsh-tools": ^0.1.0-rc.8 || ^0.1.5-rc.2 || ^0.2.0-rc.2
