#include "OpenCL/OpenCLLines.h"

#include "vkkc/IR/Diagnostics.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace vkkc {

void moveLines(Function &Entry, Function &Kernel) {
  std::vector<std::pair<Instruction *, SourceFrame>> Lines;
  for (Instruction &I : instructions(Entry))
    if (SourceFrame Frame = CallChain::of(I).userFrame(); Frame.Line != 0)
      Lines.emplace_back(&I, std::move(Frame));
  stripDebugInfo(Entry);
  if (Lines.empty())
    return;

  DIBuilder Builder(*Kernel.getParent());
  auto FileOf = [&](const SourceFrame &Frame) {
    return Builder.createFile(portableFileName(*Entry.getParent(), Frame.File), "");
  };
  const SourceFrame &First = Lines.front().second;
  DICompileUnit *Unit =
      Builder.createCompileUnit(dwarf::DW_LANG_OpenCL, FileOf(First), "vkkc", false, "", 0);
  auto Describe = [&](DISubprogram::DISPFlags Flags, DISubprogram *Declaration) {
    return Builder.createFunction(Unit, Kernel.getName(), "", FileOf(First), First.Line,
                                  Builder.createSubroutineType(Builder.getOrCreateTypeArray({})),
                                  First.Line, DINode::FlagZero, Flags, nullptr, Declaration);
  };
  // For a function with no declaration, the translator prints what SPIRV-Tools refuses.
  DISubprogram *Whole =
      Describe(DISubprogram::SPFlagDefinition, Describe(DISubprogram::SPFlagZero, nullptr));
  Kernel.setSubprogram(Whole);
  // A line is in the file of its scope.
  StringMap<DIScope *> Scopes{{First.File, Whole}};
  for (const auto &[I, Frame] : Lines) {
    DIScope *&Scope = Scopes[Frame.File];
    if (!Scope)
      Scope = Builder.createLexicalBlock(Whole, FileOf(Frame), Frame.Line, 0);
    I->setDebugLoc(DILocation::get(Kernel.getContext(), Frame.Line, Frame.Column, Scope));
  }
  Builder.finalize();
  Kernel.getParent()->addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
}

} // namespace vkkc
