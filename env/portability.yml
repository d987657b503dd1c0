channels: [conda-forge, nodefaults]
dependencies:
  - intel-opencl-rt=2026.2
  # Wine has Vulkan only where there is an X server. Debian's runs only from /usr.
  - xorg-xvfb-server=21.1
