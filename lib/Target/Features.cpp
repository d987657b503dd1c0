#include "vkkc/Target/Features.h"

namespace vkkc {

std::vector<std::string> deniableFeatures() {
  std::vector<std::string> Names = {"shaderInt8",
                                    "shaderInt16",
                                    "shaderInt64",
                                    "shaderFloat16",
                                    "shaderFloat64",
                                    "storageBuffer8BitAccess",
                                    "storageBuffer16BitAccess",
                                    "uniformAndStorageBuffer8BitAccess",
                                    "uniformAndStorageBuffer16BitAccess",
                                    "storagePushConstant8",
                                    "storagePushConstant16",
                                    "shaderSubgroupExtendedTypes",
                                    "cooperativeMatrix",
                                    "cooperativeMatrixWorkgroupScope",
                                    "vulkanMemoryModel",
                                    "shaderBFloat16Type",
                                    "shaderBFloat16CooperativeMatrix",
                                    "shaderIntegerDotProduct",
                                    "bufferDeviceAddress",
                                    "shaderStorageImageReadWithoutFormat",
                                    "shaderStorageImageWriteWithoutFormat",
                                    "variablePointers",
                                    "variablePointersStorageBuffer",
                                    "cl_khr_subgroups",
                                    "cl_khr_fp16",
                                    "cl_khr_fp64",
                                    "cl_khr_int64_base_atomics",
                                    "cl_khr_int64_extended_atomics"};
  for (std::string Memory : {"shaderBuffer", "shaderShared"})
    for (const char *Kind : {"Int64Atomics", "Float32Atomics", "Float64Atomics", "Float32AtomicAdd",
                             "Float64AtomicAdd", "Float32AtomicMinMax", "Float64AtomicMinMax"})
      Names.push_back(Memory + Kind);
  for (std::string Control : {SpecialValuesFeature, SubnormalsFeature})
    for (const char *Bits : {"16", "32", "64"})
      Names.push_back(Control + Bits);
  for (const char *Kind : {"BASIC", "VOTE", "ARITHMETIC", "BALLOT", "SHUFFLE", "SHUFFLE_RELATIVE"})
    Names.push_back(std::string("VK_SUBGROUP_FEATURE_") + Kind + "_BIT");
  return Names;
}

} // namespace vkkc
