channels: [conda-forge, nodefaults]
dependencies:
  - pocl-cpu=7.1
  - llvm-spirv-19=19.1
