#include "Attributes.h"

#include "Errors.h"

#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace vkkc {
namespace {

struct Shape {
  const char *Name;
  const char *ScopedName;
  unsigned Required;
  unsigned Optional;
  bool OnParameter;
};

constexpr Shape Shapes[] = {
    {"kernel", "vkk::kernel", 0, 0, false},
    {"workgroup_size", "vkk::workgroup_size", 1, 2, false},
    {"subgroup_size", "vkk::subgroup_size", 1, 0, false},
    {"fast_math", "vkk::fast_math", 0, 0, false},
    {"binding", "vkk::binding", 2, 0, true},
};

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
    else if (Form.OnParameter ? !isa<ParmVarDecl>(On) : !isa<FunctionDecl>(On))
      reportError(S.Diags, Attribute.getLoc(),
                  llvm::Twine("'") + Form.ScopedName + "' applies only to " +
                      (Form.OnParameter ? "a kernel's parameters" : "functions"));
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
    if (!Form.OnParameter)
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

auto attributeNames() {
  return llvm::map_range(Shapes, [](const Shape &Form) { return StringRef(Form.Name); });
}

} // namespace

// Clang only warns of an attribute that it does not know, and not at all under -w; a misspelt
// `vkk::` one would silently change the kernel. So the tokens are watched instead.
void refuseUnknownAttributes(Preprocessor &PP) {
  enum class After : uint8_t { Nothing, Opener, Namespace, Colons };
  struct State {
    After Seen = After::Nothing;
    tok::TokenKind Previous = tok::unknown;
    int Depth = -1;
  };
  PP.setTokenWatcher([&PP, Now = State()](const Token &Next) mutable {
    const IdentifierInfo *Word = Next.isAnnotation() ? nullptr : Next.getIdentifierInfo();
    if (Now.Seen == After::Colons && Word && !llvm::is_contained(attributeNames(), Word->getName()))
      reportError(PP.getDiagnostics(), Next.getLocation(),
                  "unknown attribute 'vkk::" + Word->getName() + "'; vkkc knows " +
                      llvm::join(attributeNames(), ", "));
    // Depth counts parentheses inside an attribute list, and is -1 outside one.
    if (Next.is(tok::l_square) && Now.Previous == tok::l_square)
      Now.Depth = 0;
    else if (Now.Depth >= 0 && Next.is(tok::l_paren))
      ++Now.Depth;
    else if (Now.Depth >= 0 &&
             (Next.is(tok::r_paren) || (Now.Depth == 0 && Next.is(tok::r_square))))
      --Now.Depth;

    if (Now.Depth == 0 && Next.isOneOf(tok::l_square, tok::comma))
      Now.Seen = After::Opener;
    else if (Now.Seen == After::Opener && Word && Word->getName() == "vkk")
      Now.Seen = After::Namespace;
    else
      Now.Seen =
          Now.Seen == After::Namespace && Next.is(tok::coloncolon) ? After::Colons : After::Nothing;
    Now.Previous = Next.getKind();
  });
}

const AnnotateAttr *findAttribute(const Decl &On, llvm::StringRef Name) {
  for (const AnnotateAttr *Annotation : On.specific_attrs<AnnotateAttr>())
    if (llvm::StringRef Text = Annotation->getAnnotation();
        Text.consume_front("vkk.") && Text == Name)
      return Annotation;
  return nullptr;
}

} // namespace vkkc
