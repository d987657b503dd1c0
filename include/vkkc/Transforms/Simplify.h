// The passes that make a kernel one function of scalars, which calls only builtins.
#pragma once

#include "vkkc/Transforms/DeviceLibrary.h"
#include "vkkc/Transforms/Inliner.h"
#include "vkkc/Transforms/PassContext.h"

#include <llvm/IR/IRBuilder.h>

namespace vkkc {

/// Makes the kernel's entry function, Context.Entry, which takes only the buffers, builds the other
/// arguments from launch parameters and calls the body. It gives each value its place and each
/// `spec` its id.
void buildEntry(llvm::Function &Body, PassContext &Context);
/// Where a view or a pointer starts in its buffer. Until an array kernel is cut into steps, the
/// buffer itself stands for that place.
llvm::Value *emitFirstElement(llvm::IRBuilderBase &B, llvm::Value *Buffer,
                              const Argument &Parameter);

/// The words of `image_facts` that follow its pointer. Image is one of the description's own.
llvm::SmallVector<llvm::Value *> emitImageFacts(llvm::IRBuilderBase &B, const Argument &Image,
                                                const Kernel &Description);

/// The shared array that a SharedView argument stands for.
llvm::GlobalVariable *createArrayOfSharedView(llvm::Module &M, const Argument &Parameter,
                                              const Kernel &Description, llvm::Align Alignment);
/// The last word of the push constants is kept for the position of the spill region.
inline constexpr unsigned PushBytesForValues = MaxPushConstantBytes - 4;

/// Ids below this are the workgroup size.
inline constexpr unsigned FirstArgumentSpecId = 3;

/// Warns where an unsuffixed literal turns float arithmetic into double.
void warnOfDoubleLiterals(llvm::Function &Entry, const PassContext &Context);

/// Notes in the description whether the invocations of a workgroup work together.
void findCooperation(llvm::Function &Entry, PassContext &Context);

/// Writes the id functions in terms of the device's own ids and values from the host, so that a
/// range can have an offset and be split over several dispatches.
void lowerIds(llvm::Function &Entry, const PassContext &Context);

/// Makes invocations past the end of the range return at once.
void guardRange(llvm::Function &Entry, const PassContext &Context);

/// Sizes each shared or private array whose length follows from `spec` parameters by a manifest
/// expression, and makes too great a length a refused launch or a fault.
void sizeArrays(llvm::Function &Entry, const PassContext &Context);

/// Turns assertions, aborts and index checks into reports with fixed messages. In a kernel with no
/// collective operation the invocation returns at each one.
void markFaults(llvm::Function &Entry);

/// Turns each `printf` into a record in the print region, and lists its format in the manifest.
llvm::Error lowerPrints(llvm::Function &Entry, const PassContext &Context);

/// Applies `--fast-math` to the user's code, before the math library is linked in.
void allowFastMath(llvm::Function &Entry);

/// For `--fp-contract=on`: fuses each product into the sums that use it. Leaving that to the driver
/// would also let it reassociate.
void contractArithmetic(llvm::Function &Entry);

/// Removes the intrinsics, and the empty assembly, that only inform the optimizer.
void removeHints(llvm::Function &Entry);

/// Reads a struct parameter from the spill region, where the kernel would only read a copy of it.
void readValuesInPlace(llvm::Function &Entry, const PassContext &Context);

/// Splits vector, struct and array values into their scalars. Wide accesses are formed again later,
/// from addresses.
llvm::Error scalarize(llvm::Function &Entry);

/// For `--narrow=f64`: computes doubles as floats, with a warning at each line, and converts in
/// integer code where a double meets memory, so that layouts do not change.
llvm::Error narrowDoubles(llvm::Function &Entry, const PassContext &Context);

/// Sends to the device library each math function, division and conversion for which the device's
/// own instruction is missing or not accurate enough. Those that are left afterwards mean the
/// device's own.
void callMathLibrary(llvm::Function &Entry, const PassContext &Context);

/// Tells the optimizer which of the C math functions that M declares have no effects.
void describeMathFunctions(llvm::Module &M, const DeviceLibrary &Library);

/// The C name, such as "sin", of the math function that Call calls at any precision, or "".
std::string mathFunctionName(const llvm::CallInst &Call, const DeviceLibrary &Library);

/// Reports, at the user's line, whatever is left in an optimized kernel that a shader cannot do.
llvm::Error checkSupported(llvm::Function &Entry);

/// Turns `memcpy`, `memmove` and `memset` into loads and stores: a short one inline, any other as a
/// loop.
void expandCopies(llvm::Function &Entry);

/// Finds the loops whose unrolling pragma asks for more code than any driver could compile.
llvm::Error checkUnrolling(llvm::Function &Entry, const PassContext &Context);

} // namespace vkkc
