// The passes that keep code away from a fault of a driver. docs/drivers.md lists them.
#pragma once

#include "vkkc/Transforms/PassContext.h"

namespace vkkc {

/// NVIDIA's driver recognizes two bytes that are swapped by shifts, and then leaves garbage in the
/// result or above it. This mixes a hidden zero into one side of whatever may become such a swap,
/// once the driver has unrolled loops and forwarded stores. It runs before intrinsics are expanded,
/// so that the rotations and swaps of whole words stay one instruction.
void hideByteSwaps(llvm::Function &Entry);

/// NVIDIA's driver takes a conversion to a half and one back to cancel out. This hides what goes
/// into the device's own conversion, and what comes out.
void hideHalfConversions(llvm::Function &Entry);

/// A driver workaround: lavapipe's Trunc and RoundEven give wrong results for doubles, so they are
/// written with Floor and exact additions.
void avoidDoubleRounding(llvm::Function &Entry);

/// Where registers run short, NVIDIA's driver recomputes values at their uses. For `a + b < a` it
/// can recompute both sides, and then read `a` from a register that no longer holds it. It turns
/// OpIAddCarry into the same comparison, so this tests `a > ~b`, which does not read the sum.
void separateCarries(llvm::Function &Entry);

/// LLVM can leave a branch to an endless loop with nothing in it, for a case that C++ leaves
/// undefined. A kernel with barriers can stall on NVIDIA's driver even if no invocation takes that
/// branch, so this always takes the other side.
void bypassEmptyLoops(llvm::Function &Entry);

/// After a barrier that is under a condition, PoCL can send all invocations the way of the first,
/// until the next barrier. This ends such an arm with a barrier. It needs the condition to be
/// uniform, which only the steps of array kernels are known to ensure.
void closeBarrierArms(llvm::Function &Entry);

/// NVIDIA's driver turns a product with one bit into a choice. If the bit comes from a 64-bit
/// value, it tests that value with constants whose high words are uninitialized. It also makes
/// products out of sums and loops, so this mixes a hidden zero into such a bit wherever it is not
/// just compared.
void hideLowBits(llvm::Function &Entry);

/// NVIDIA's driver does the arithmetic on a value that it knows to be 8 or 16 bits wide in that
/// width, and gets negations, bit counts and maxima wrong there. This mixes a hidden zero into each
/// such value.
void hideNarrowValues(llvm::Function &Entry);

/// When NVIDIA's driver unrolls a loop that counts down to `-x`, it loses the negation, and runs
/// the wrong number of rounds. This hides each such bound.
void hideNegatedBounds(llvm::Function &Entry);

/// NVIDIA's driver turns a 64-bit sum with a shifted, sign-extended word into a signed
/// multiply-add, whose factor is negative if the shift is by 31. This mixes a hidden zero into a
/// value that may be shifted that far.
void hideSignedShifts(llvm::Function &Entry);

/// NVIDIA's driver recognizes a saturating 64-bit subtraction in a comparison and a select, and can
/// then saturate each half alone. This hides the condition of every select that might be part of
/// one.
void hideWideChoices(llvm::Function &Entry);

/// NVIDIA's driver takes the index of a private array apart to keep the array in registers. It
/// assumes that no part wraps around, and it can crash where it knows elements to be equal. This
/// mixes a hidden zero into each whole index, except where unrolling may yet make it a constant,
/// and into the constants that are stored in such an array.
llvm::Error hidePrivateArrays(llvm::Function &Entry, const PassContext &Context);

/// NVIDIA's driver quiets a float constant that is a signaling NaN. Such a constant is usually an
/// integer in a union, whose bits matter, so this builds it from words with a hidden zero.
void hideSignalingNans(llvm::Function &Entry);

/// lavapipe can find `(bits & 0x7fffffff) == 0` true of a subnormal, as if it had compared floats.
/// This compares with a hidden zero.
void hideZeroTests(llvm::Function &Entry);

/// Mesa 25 turns a choice between 1 and -0, or between -1 and 0, into a conversion of the
/// condition, whose zero has the other sign. This builds the 1 or -1 with a hidden zero.
void hideUnitChoices(llvm::Function &Entry);

/// lavapipe reads a device address that is the same in all lanes even under a condition that none
/// of them passes, so `p ? *p : 0` crashes. This mixes a hidden zero that depends on the id into
/// each raw address that does not.
void hideUniformAddresses(llvm::Function &Entry, const PassContext &Context);

/// A driver workaround, for a structurized function. lavapipe can crash where it reuses, after a
/// loop or scope, a descriptor that it first loaded inside. So the kernel starts by asking the
/// length of each buffer that it first uses in one, for a test that never holds.
void touchBuffersFirst(llvm::Function &Entry);

/// NVIDIA's driver can crash on a bool phi of a loop's header. This carries such a flag in a word,
/// through every phi that it reaches.
void widenBoolPhis(llvm::Function &Entry);

} // namespace vkkc
