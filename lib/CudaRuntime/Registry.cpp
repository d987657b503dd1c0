#include "Registry.h"

#include "Context.h"
#include "Errors.h"
#include "Preparation.h"
#include "TextureImage.h"
#include "vkkc/Manifest/Manifest.h"
#include "vkkc/Manifest/PackedBundle.h"

#include <algorithm>
#include <cstdlib>
#include <deque>

namespace vkk::cuda {
namespace {

/// The bundle of one object, or of a program's linked device code.
class DeviceCode {
public:
  explicit DeviceCode(const void *pack) : pack_(pack) {}

  const vkkc::Kernel *describe_kernel(std::string_view name) {
    return find_named(load().Kernels, name);
  }

  /// Then the runtime knows the memory of all its variables, which may point to each other.
  std::optional<Allocation> variable(std::string_view name) {
    if (find_named(load().Variables, name) == nullptr)
      return std::nullopt;
    if (variables_.empty())
      for (const vkkc::DeviceVariable &each : manifest_.Variables)
        variables_.emplace(each.Name, allocate(each));
    return variables_.find(name)->second;
  }

  std::optional<Bundle> bundle;

private:
  template <class Item>
  static const Item *find_named(const std::vector<Item> &all, std::string_view name) {
    auto found = std::ranges::find(all, name, &Item::Name);
    return found == all.end() ? nullptr : &*found;
  }

  const vkkc::Manifest &load() {
    std::vector<BundleFile> files;
    if (!bundle)
      for (auto [name, bytes] : vkkc::unpackBundle(pack_))
        files.push_back({name, bytes});
    if (!files.empty()) {
      bundle = Bundle::from_memory(files);
      manifest_ = vkkc::parseManifest(bundle->manifest());
    }
    return manifest_;
  }

  Allocation allocate(const vkkc::DeviceVariable &variable) {
    Context &context = Context::usable();
    Array memory = bundle->variable(context.queue, variable.Name)
                       .viewed({ElementType::of<std::uint8_t>(), 0, vkkc::bytesOf(variable), 1});
    Allocation made{memory, variable.Pinned ? cudaMemoryTypeManaged : cudaMemoryTypeDevice,
                    static_cast<std::byte *>(variable.Pinned ? memory.data() : nullptr), true};
    context.allocations.add(made);
    return made;
  }

  const void *pack_;
  vkkc::Manifest manifest_;
  std::map<std::string, Allocation, std::less<>> variables_;
};

struct Symbol {
  DeviceCode *code;
  const char *name;
};

struct Registry {
  static Registry &get() {
    static Registry &only = *new Registry;
    return only;
  }

  /// The symbol's own first.
  std::vector<DeviceCode *> code_for(const Symbol &symbol) const {
    std::vector<DeviceCode *> all{symbol.code};
    all.insert(all.end(), linked.begin(), linked.end());
    return all;
  }

  std::mutex mutex;
  std::deque<DeviceCode> registered;
  std::vector<DeviceCode *> linked;
  std::map<const void *, Symbol> symbols;
  std::map<const void *, RegisteredKernel> kernels;
};

void add_pointers(const vkkc::DataType &type, std::size_t start, std::vector<std::size_t> &into) {
  using Kind = vkkc::DataType::Kind;
  if (type.Is == Kind::Address)
    into.push_back(start);
  for (std::size_t i = 0; i < (type.Is == Kind::Array ? type.Count : 1); ++i)
    for (const vkkc::Field &field : type.Fields)
      add_pointers(field.Type, start + field.Offset + i * field.Type.Size, into);
}

std::size_t constant_terms(const vkkc::Expression &sum) {
  auto total = static_cast<std::size_t>(sum.constant().value_or(0));
  if (sum.Operator == vkkc::Expression::Op::Add)
    for (const vkkc::Expression &term : sum.operands())
      total += constant_terms(term);
  return total;
}

RegisteredKernel resolve(const Bundle &bundle, const vkkc::Kernel &description) {
  RegisteredKernel made{bundle.kernel(description.Name), {0}, {}};
  for (const vkkc::Argument &argument : description.Arguments) {
    if (argument.Is != vkkc::Argument::Kind::Value)
      break;
    add_pointers(argument.Type, made.starts.back(), made.pointers);
    made.starts.push_back(made.starts.back() + argument.Type.Size);
  }
  for (std::size_t i = 0; i < made.kernel.parameters().size(); ++i) {
    const std::optional<vkkc::Location> &at = description.Arguments[i].ObjectAt;
    if (!at)
      continue;
    const vkkc::Argument *holder = vkkc::valueHolding(description, *at);
    made.textures.push_back(
        {made.starts.at(holder - description.Arguments.data()) + at->Offset - holder->At.Offset,
         stand_in_for(made.kernel.parameters()[i])});
  }
  made.static_shared_bytes = constant_terms(description.Steps.front().Variants.front().SharedBytes);
  return made;
}

void add_symbol(void *code, const void *handle, const char *name) {
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  registry.symbols.try_emplace(handle, static_cast<DeviceCode *>(code), name);
}

constexpr const char *link_advice = "; an object that was compiled with -dc must be linked by "
                                    "vkkcc, or with the object of vkkcc -dlink";

} // namespace

const RegisteredKernel &find_kernel(const void *handle) {
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  if (auto known = registry.kernels.find(handle); known != registry.kernels.end())
    return known->second;
  auto found = registry.symbols.find(handle);
  require(found != registry.symbols.end(), cudaErrorInvalidDeviceFunction);
  const Symbol &symbol = found->second;
  for (DeviceCode *code : registry.code_for(symbol))
    if (const vkkc::Kernel *description = code->describe_kernel(symbol.name))
      return registry.kernels.emplace(handle, resolve(*code->bundle, *description)).first->second;
  throw Failure{cudaErrorInvalidDeviceFunction,
                std::string("the program has no device code for ") + symbol.name + link_advice};
}

Allocation find_variable(const void *symbol) {
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  auto found = registry.symbols.find(symbol);
  require(found != registry.symbols.end(), cudaErrorInvalidSymbol);
  for (DeviceCode *code : registry.code_for(found->second))
    if (std::optional<Allocation> variable = code->variable(found->second.name))
      return *variable;
  throw Failure{cudaErrorInvalidSymbol,
                std::string("the host cannot reach the device variable ") + found->second.name +
                    ", which holds the address of a function or was not linked"};
}

} // namespace vkk::cuda

using namespace vkk::cuda;

// Clang's constructors call all but the last of these, by the names and types that HIP has.
extern "C" {

void *__hipRegisterFatBinary(const void *wrapper) {
  struct Wrapper {
    std::uint32_t magic, version;
    const void *pack;
  };
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  return &registry.registered.emplace_back(static_cast<const Wrapper *>(wrapper)->pack);
}

/// A library that is unloaded takes its handles with it, and another may get their addresses.
void __hipUnregisterFatBinary(void *code) {
  if (has_main_ended())
    return;
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  std::erase_if(registry.symbols, [&](const auto &entry) {
    if (entry.second.code == code)
      registry.kernels.erase(entry.first);
    return entry.second.code == code;
  });
}

int __hipRegisterFunction(void *code, const void *handle, const char *name, ...) {
  add_symbol(code, handle, name);
  return 0;
}

void __hipRegisterVar(void *code, const void *symbol, const char *name, ...) {
  add_symbol(code, symbol, name);
}

void __hipRegisterManagedVar(void *code, void **pointer, const void * /*initial*/, const char *name,
                             ...) {
  add_symbol(code, pointer, name);
  // The host's code would follow a null pointer, before it could check for any error.
  if (guarded([&] { *pointer = find_variable(pointer).pointer(); }) != cudaSuccess)
    std::exit(EXIT_FAILURE);
  add_symbol(code, *pointer, name);
}

void __vkkccRegisterLinkedBundle(const void *pack) {
  Registry &registry = Registry::get();
  std::scoped_lock lock(registry.mutex);
  registry.linked.push_back(&registry.registered.emplace_back(pack));
}
}
