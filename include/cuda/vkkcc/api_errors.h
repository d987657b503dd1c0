// The runtime API's error codes: the name after "cudaError", the number, and what it means.
#pragma once

#define VKKCC_ERRORS(X)                                                                            \
  X(InvalidValue, 1, "invalid argument")                                                           \
  X(MemoryAllocation, 2, "out of memory")                                                          \
  X(InitializationError, 3, "the device could not be initialized")                                 \
  X(CudartUnloading, 4, "the process is exiting")                                                  \
  X(InvalidConfiguration, 9, "invalid grid or block size")                                         \
  X(InvalidPitchValue, 12, "invalid pitch")                                                        \
  X(InvalidSymbol, 13, "not a device variable")                                                    \
  X(InvalidHostPointer, 16, "invalid host pointer")                                                \
  X(InvalidDevicePointer, 17, "invalid device pointer")                                            \
  X(InvalidChannelDescriptor, 20, "invalid description of channels")                               \
  X(InvalidMemcpyDirection, 21, "invalid direction for a copy")                                    \
  X(InvalidFilterSetting, 26, "integers cannot be filtered")                                       \
  X(InvalidNormSetting, 27, "these channels cannot be read as normalized floats")                  \
  X(InsufficientDriver, 35, "the driver is too old")                                               \
  X(DevicesUnavailable, 46, "the devices are busy")                                                \
  X(MissingConfiguration, 52, "a kernel was called without a launch configuration")                \
  X(InvalidDeviceFunction, 98, "not a kernel")                                                     \
  X(NoDevice, 100, "no usable Vulkan device was found")                                            \
  X(InvalidDevice, 101, "invalid device number")                                                   \
  X(InvalidKernelImage, 200, "the embedded device code is damaged")                                \
  X(DeviceUninitialized, 201, "the device is not initialized")                                     \
  X(NoKernelImageForDevice, 209, "the device cannot run this kernel")                              \
  X(ECCUncorrectable, 214, "the device's memory has an uncorrectable error")                       \
  X(UnsupportedLimit, 215, "the device has no such limit")                                         \
  X(PeerAccessUnsupported, 217, "the devices cannot reach each other's memory")                    \
  X(OperatingSystem, 304, "a call to the operating system failed")                                 \
  X(InvalidResourceHandle, 400, "invalid handle")                                                  \
  X(IllegalState, 401, "the object's state does not allow this")                                   \
  X(SymbolNotFound, 500, "the symbol was not found")                                               \
  X(NotReady, 600, "the work has not finished")                                                    \
  X(IllegalAddress, 700, "a kernel accessed an invalid address")                                   \
  X(LaunchOutOfResources, 701, "the launch needs more than the device has")                        \
  X(LaunchTimeout, 702, "a kernel ran for too long")                                               \
  X(PeerAccessAlreadyEnabled, 704, "access to the peer is already on")                             \
  X(PeerAccessNotEnabled, 705, "access to the peer is off")                                        \
  X(SetOnActiveProcess, 708, "the device is already in use")                                       \
  X(Assert, 710, "an assertion failed in a kernel")                                                \
  X(HostMemoryAlreadyRegistered, 712, "the host memory is already registered")                     \
  X(HostMemoryNotRegistered, 713, "the host memory is not registered")                             \
  X(IllegalInstruction, 715, "a kernel ran an invalid instruction")                                \
  X(MisalignedAddress, 716, "a kernel accessed a misaligned address")                              \
  X(LaunchFailure, 719, "a kernel failed")                                                         \
  X(CooperativeLaunchTooLarge, 720, "the cooperative launch has too many blocks")                  \
  X(NotPermitted, 800, "the operation is not permitted")                                           \
  X(NotSupported, 801, "the operation is not supported")                                           \
  X(StreamCaptureUnsupported, 900, "the operation cannot be captured")                             \
  X(StreamCaptureInvalidated, 901, "an earlier error has spoiled the capture")                     \
  X(StreamCaptureMerge, 902, "the operation would join two captures")                              \
  X(StreamCaptureUnmatched, 903, "the capture began in another stream")                            \
  X(CapturedEvent, 907, "the event was last recorded in a capture")                                \
  X(GraphExecUpdateFailure, 910, "the graph cannot be updated")                                    \
  X(Unknown, 999, "unknown error")
