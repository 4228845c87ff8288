# Other versions of DSH's tool runtime and of Node. A workspace of its own, since the main one pins Cordis.
packages:
  - "*"

# Some peers were never published at these versions. Each folder lists what its runtime loads, and sees nothing else.
autoInstallPeers: false
hoist: false

allowBuilds:
  node: true
