// One walk over the declarations that the user wrote, and the templates instantiated from them.

#include "Cxx/FindKernels.h"

#include "Cxx/Attributes.h"
#include "Cxx/Signatures.h"
#include "Errors.h"
#include "Parameters.h"

#include <clang/AST/Mangle.h>

using namespace clang;

namespace vkkc {
namespace {

bool isDoubleLiteral(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Sign = dyn_cast<UnaryOperator>(E))
    return isDoubleLiteral(Sign->getSubExpr());
  if (const auto *Folded = dyn_cast<BinaryOperator>(E))
    return Folded->getType()->isDoubleType() &&
           (isDoubleLiteral(Folded->getLHS()) || isDoubleLiteral(Folded->getRHS())) &&
           isa<FloatingLiteral, IntegerLiteral>(Folded->getRHS()->IgnoreParenImpCasts());
  return isa<FloatingLiteral>(E) && E->getType()->isSpecificBuiltinType(BuiltinType::Double);
}

bool isFloatBeforeConversion(const Expr *E) {
  return E->IgnoreParenImpCasts()->getType()->isSpecificBuiltinType(BuiltinType::Float);
}

bool isKernel(const FunctionDecl &Function) {
  return findAttribute(Function, "kernel") || findAttribute(Function, "array_kernel");
}

class KernelFinder {
public:
  KernelFinder(Sema &S, TranslationUnit &Unit) : S(S), Unit(Unit), Mangler(S.Context) {}

  void visit(const Decl &Declaration) {
    if (const auto *Function = dyn_cast<FunctionDecl>(&Declaration))
      visitFunction(*Function);
    else if (const auto *Variable = dyn_cast<VarDecl>(&Declaration))
      visitExport(*Variable);
    else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&Declaration))
      visitInstances(*Template);
    else if (const auto *Class = dyn_cast<ClassTemplateDecl>(&Declaration))
      visitInstances(*Class);
    else if (const auto *Scope = dyn_cast<DeclContext>(&Declaration))
      for (const Decl *Member : Scope->decls())
        if (!S.SourceMgr.isInSystemHeader(Member->getLocation()) || isa<VarDecl>(Member))
          visit(*Member);
  }

  std::vector<std::string> Symbols;

private:
  template <class Template> void visitInstances(const Template &Pattern) {
    if (Pattern.isCanonicalDecl())
      for (const Decl *Instance : Pattern.specializations())
        visit(*Instance);
  }

  void visitFunction(const FunctionDecl &Function) {
    if (Function.isDependentContext() || !Function.doesThisDeclarationHaveABody())
      return;
    findDoubleLiterals(Function.getBody());
    if (isKernel(Function)) {
      bool IsInstance = Function.getTemplatedKind() != FunctionDecl::TK_NonTemplate;
      if (!IsInstance)
        add(Function, qualifiedName(Function));
      return;
    }
    for (StringRef Name :
         {"workgroup_size", "subgroup_size", "fast_math", "heap_size", "stack_size"})
      if (const AnnotateAttr *Stray = findAttribute(Function, Name))
        reportError(S.Diags, Stray->getLocation(),
                    "'vkk::" + Name + "' applies only to a [[vkk::kernel]]");
  }

  void visitExport(const VarDecl &Variable) {
    const AnnotateAttr *Export = findAttribute(Variable, "export");
    if (!Export || Export->args_size() != 1)
      return;
    const auto *Name = dyn_cast<StringLiteral>((*Export->args_begin())->IgnoreParenCasts());
    const APValue *Address = Variable.hasInit() ? Variable.evaluateValue() : nullptr;
    const auto *Function =
        Address && Address->isLValue()
            ? dyn_cast_or_null<FunctionDecl>(Address->getLValueBase().dyn_cast<const ValueDecl *>())
            : nullptr;
    if (Name && Function && Function->getDefinition() && isKernel(*Function->getDefinition()))
      add(*Function->getDefinition(), Name->getString().str());
    else
      reportError(S.Diags, S.SourceMgr.getExpansionLoc(Variable.getLocation()),
                  "VKK_EXPORT needs a function that is defined here and marked [[vkk::kernel]]");
  }

  void add(const FunctionDecl &Function, std::string Name) {
    Unit.Kernels.push_back(readSignature(Function, std::move(Name), S));
    Symbols.push_back(Mangler.getName(&Function));
  }

  void findDoubleLiterals(const Stmt *Body) {
    // Not recursive: a long sum is a deep tree.
    SmallVector<const Stmt *> Work{Body};
    while (!Work.empty()) {
      const Stmt *Node = Work.pop_back_val();
      if (!Node)
        continue;
      llvm::append_range(Work, Node->children());
      if (const auto *Operator = dyn_cast<BinaryOperator>(Node); Operator && !Operator->isCommaOp())
        checkOperands(Operator->getLHS(), Operator->getRHS(), Operator->getOperatorLoc());
      else if (const auto *Choice = dyn_cast<ConditionalOperator>(Node))
        checkOperands(Choice->getLHS(), Choice->getRHS(), Choice->getQuestionLoc());
      else if (const auto *Call = dyn_cast<CallExpr>(Node);
               Call && Call->getNumArgs() == 2 && Call->getType()->isDoubleType())
        checkOperands(Call->getArg(0), Call->getArg(1), Call->getExprLoc());
    }
  }

  void checkOperands(const Expr *Left, const Expr *Right, SourceLocation Where) {
    if ((!isDoubleLiteral(Left) || !isFloatBeforeConversion(Right)) &&
        (!isDoubleLiteral(Right) || !isFloatBeforeConversion(Left)))
      return;
    PresumedLoc At = S.SourceMgr.getPresumedLoc(S.SourceMgr.getExpansionLoc(Where));
    Unit.DoubleLiterals.push_back({"", At.getFilename(), At.getLine(), At.getColumn(), false});
  }

  Sema &S;
  TranslationUnit &Unit;
  ASTNameGenerator Mangler;
};

} // namespace

std::vector<std::string> findKernels(Sema &S, TranslationUnit &Unit) {
  KernelFinder Finder(S, Unit);
  Finder.visit(*S.Context.getTranslationUnitDecl());
  return std::move(Finder.Symbols);
}

} // namespace vkkc
