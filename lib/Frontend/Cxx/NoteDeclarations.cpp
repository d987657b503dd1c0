#include "Cxx/NoteDeclarations.h"

#include "Cxx/Attributes.h"
#include "DeviceVariables.h"
#include "Errors.h"
#include "vkkc/IR/SourceNotes.h"

#include <clang/AST/StmtCXX.h>

using namespace clang;

namespace vkkc {
namespace {

const CXXCatchStmt *firstCatchIn(const Stmt *Body) {
  SmallVector<const Stmt *> Work{Body};
  while (!Work.empty()) {
    const Stmt *Node = Work.pop_back_val();
    if (const auto *Found = dyn_cast_or_null<CXXCatchStmt>(Node))
      return Found;
    if (Node && !isa<LambdaExpr>(Node))
      llvm::append_range(Work, Node->children());
  }
  return nullptr;
}

void noteFunction(llvm::Function &F, const Decl &Source, Sema &S) {
  if (const CXXCatchStmt *Catch = isLibraryCode(F) ? nullptr : firstCatchIn(Source.getBody())) {
    PresumedLoc At = S.SourceMgr.getPresumedLoc(S.SourceMgr.getExpansionLoc(Catch->getCatchLoc()));
    noteCatch(F, {"", At.getFilename(), At.getLine(), At.getColumn(), false});
  }
  for (auto [Name, Which] :
       {std::pair{"heap_size", PrivateArea::Heap}, {"stack_size", PrivateArea::Stack}})
    if (const AnnotateAttr *Size = findAttribute(Source, Name))
      setAreaBytes(F, Which, integerArguments(*Size, 0, MaxPrivateBytes, S)[0]);
}

void noteVariable(llvm::GlobalVariable &Global, const VarDecl &Source, Sema &S) {
  if (Source.getType().isConstant(S.Context))
    markDeclaredConst(Global);
  if (!findAttribute(Source, "device"))
    return;
  const VarDecl *Defined = Source.getDefinition();
  if (Defined && Defined->hasInit() &&
      !Defined->getInit()->isConstantInitializer(S.Context, false) &&
      !Defined->hasConstantInitialization())
    reportError(S.Diags, Defined->getLocation(), "a device variable needs a constant initializer");
  Global.setConstant(false);
  setNote(Global, describeVariable(Source, S));
}

} // namespace

void noteDeclarations(Sema &S, CodeGenerator &Generator) {
  for (llvm::GlobalObject &Global : Generator.GetModule()->global_objects()) {
    const Decl *Source = Generator.GetDeclForMangledName(Global.getName());
    if (!Source || Global.isDeclaration())
      continue;
    if (auto *F = dyn_cast<llvm::Function>(&Global))
      noteFunction(*F, *Source, S);
    else if (const auto *Variable = dyn_cast<VarDecl>(Source))
      noteVariable(cast<llvm::GlobalVariable>(Global), *Variable, S);
  }
}

} // namespace vkkc
