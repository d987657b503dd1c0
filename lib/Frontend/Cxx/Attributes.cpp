#include "Cxx/Attributes.h"

#include "Errors.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace vkkc {
namespace {

enum class Subject : std::uint8_t { Function, Parameter, Global };

struct Shape {
  const char *Name;
  const char *ScopedName;
  unsigned Required;
  unsigned Optional;
  Subject On = Subject::Function;
};

constexpr Shape Shapes[] = {
    {"kernel", "vkk::kernel", 0, 0},
    {"array_kernel", "vkk::array_kernel", 0, 0},
    {"workgroup_size", "vkk::workgroup_size", 1, 2},
    {"subgroup_size", "vkk::subgroup_size", 1, 0},
    {"fast_math", "vkk::fast_math", 0, 0},
    {"binding", "vkk::binding", 2, 0, Subject::Parameter},
    {"uniform_buffer", "vkk::uniform_buffer", 0, 0, Subject::Parameter},
    {"heap_size", "vkk::heap_size", 1, 0},
    {"stack_size", "vkk::stack_size", 1, 0},
    {"device", "vkk::device", 0, 0, Subject::Global},
};

bool fits(Subject Wanted, const Decl &On) {
  if (Wanted != Subject::Global)
    return Wanted == Subject::Parameter ? isa<ParmVarDecl>(On) : isa<FunctionDecl>(On);
  const auto *Variable = dyn_cast<VarDecl>(&On);
  return Variable && Variable->getStorageDuration() == SD_Static;
}

const char *describe(Subject Which) {
  return Which == Subject::Function    ? "functions"
         : Which == Subject::Parameter ? "a kernel's parameters"
                                       : "global and static variables";
}

/// Clang's parser hands over a first argument that is a bare name without looking it up.
Expr *argumentExpression(Sema &S, const ParsedAttr &Attribute, unsigned Index) {
  if (Attribute.isArgExpr(Index))
    return Attribute.getArgAsExpr(Index);
  const IdentifierLoc *Identifier = Attribute.getArgAsIdent(Index);
  CXXScopeSpec NoScope;
  UnqualifiedId Name;
  Name.setIdentifier(Identifier->Ident, Identifier->Loc);
  return S
      .CorrectDelayedTyposInExpr(
          S.ActOnIdExpression(S.getCurScope(), NoScope, {}, Name, false, false))
      .get();
}

template <std::size_t Index> class KernelAttribute : public ParsedAttrInfo {
  static constexpr Shape Form = Shapes[Index];
  // Without the unscoped spelling the parser drops the arguments.
  static constexpr Spelling Names[] = {{ParsedAttr::AS_CXX11, Form.ScopedName},
                                       {ParsedAttr::AS_CXX11, Form.Name}};

public:
  KernelAttribute() {
    NumArgs = Form.Required;
    OptArgs = Form.Optional;
    Spellings = Names;
  }

  bool diagAppertainsToDecl(Sema &S, const ParsedAttr &Attribute, const Decl *On) const override {
    if (!Attribute.hasScope())
      reportError(S.Diags, Attribute.getLoc(),
                  llvm::Twine("write this attribute as '") + Form.ScopedName + "'");
    else if (!fits(Form.On, *On))
      reportError(S.Diags, Attribute.getLoc(),
                  llvm::Twine("'") + Form.ScopedName + "' applies only to " + describe(Form.On));
    else
      return true;
    return false;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *On, const ParsedAttr &Attribute) const override {
    SmallVector<Expr *> Arguments;
    for (unsigned I = 0; I < Attribute.getNumArgs(); ++I)
      if (!Arguments.emplace_back(argumentExpression(S, Attribute, I)))
        return AttributeNotApplied;
    S.AddAnnotationAttr(On, Attribute, std::string("vkk.") + Form.Name, Arguments);
    // Nothing calls a kernel, so a static or inline one would not be emitted.
    if (Form.On == Subject::Function)
      On->addAttr(UsedAttr::CreateImplicit(S.Context));
    return AttributeApplied;
  }
};

template <std::size_t... Index> auto registerAll(std::index_sequence<Index...> /*unused*/) {
  return std::tuple{std::make_unique<ParsedAttrInfoRegistry::Add<KernelAttribute<Index>>>(
      Shapes[Index].ScopedName, "")...};
}

// Clang takes attributes only through its static registry.
const auto Registrations = registerAll(std::make_index_sequence<std::size(Shapes)>());

/// Finds the names of `vkk::` attributes in a stream of tokens.
class AttributeScanner {
public:
  /// Returns the name if Next is one.
  StringRef scan(const Token &Next) {
    const IdentifierInfo *Identifier = Next.isAnnotation() ? nullptr : Next.getIdentifierInfo();
    StringRef Word = Identifier ? Identifier->getName() : "";
    bool IsScoped = BeforeWord == "vkk" && Before == tok::coloncolon && startsItem(Earlier);
    bool IsName = Depth == 0 && (IsScoped || (UsesNamespace && startsItem(Before)));

    if (Next.is(tok::l_square) && Before == tok::l_square) {
      Depth = 0;
      UsesNamespace = false;
    } else if (Depth >= 0 && Next.is(tok::l_paren)) {
      ++Depth;
    } else if (Depth >= 0 && (Next.is(tok::r_paren) || (Depth == 0 && Next.is(tok::r_square)))) {
      --Depth;
    }
    if (!Word.empty()) {
      UsesNamespace |= Before == tok::kw_using && Word == "vkk";
      BeforeWord = Word;
      Earlier = Before;
    }
    Before = Next.getKind();
    return IsName ? Word : "";
  }

private:
  static bool startsItem(tok::TokenKind Kind) {
    return Kind == tok::l_square || Kind == tok::comma || Kind == tok::colon;
  }

  /// Of parentheses in an attribute list, and -1 outside one.
  int Depth = -1;
  bool UsesNamespace = false;
  tok::TokenKind Before = tok::unknown;
  /// The last word, and the token that came before it.
  StringRef BeforeWord;
  tok::TokenKind Earlier = tok::unknown;
};

auto attributeNames() {
  return llvm::map_range(Shapes, [](const Shape &Form) { return StringRef(Form.Name); });
}

} // namespace

// Clang only warns of an attribute that it does not know, and not at all under -w; a misspelt
// `vkk::` one would silently change the kernel. So the tokens are watched instead.
void refuseUnknownAttributes(Preprocessor &PP) {
  PP.setTokenWatcher([&PP, Scanner = AttributeScanner()](const Token &Next) mutable {
    StringRef Name = Scanner.scan(Next);
    if (Name.empty() || llvm::is_contained(attributeNames(), Name))
      return;
    DiagnosticsEngine &Diagnostics = PP.getDiagnostics();
    reportError(Diagnostics, Next.getLocation(),
                "unknown attribute 'vkk::" + Name + "'; vkkc knows " +
                    llvm::join(attributeNames(), ", "));
    Diagnostics.setSeverity(diag::warn_unknown_attribute_ignored, diag::Severity::Ignored, {});
  });
}

std::vector<uint32_t> integerArguments(const AnnotateAttr &Attribute, uint32_t Least, uint32_t Most,
                                       Sema &S) {
  std::vector<uint32_t> Values;
  for (const Expr *Written : Attribute.args()) {
    std::optional<llvm::APSInt> Value = Written->getIntegerConstantExpr(S.Context);
    bool InRange = Value && *Value >= int64_t(Least) && *Value <= int64_t(Most);
    if (!InRange)
      reportError(S.Diags, Written->getExprLoc(),
                  "this argument of 'vkk::" + Attribute.getAnnotation().drop_front(4) +
                      "' must be an integer constant from " + Twine(Least) + " to " + Twine(Most));
    Values.push_back(InRange ? uint32_t(Value->getZExtValue()) : Least);
  }
  return Values;
}

const AnnotateAttr *findAttribute(const Decl &On, llvm::StringRef Name) {
  for (const AnnotateAttr *Annotation : On.specific_attrs<AnnotateAttr>())
    if (llvm::StringRef Text = Annotation->getAnnotation();
        Text.consume_front("vkk.") && Text == Name)
      return Annotation;
  return nullptr;
}

} // namespace vkkc
