// The interpreter's values and memory.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <deque>
#include <map>

namespace vkkc::interpreter {

/// A function, a variable or an allocation.
struct Object {
  llvm::GlobalValue *Global = nullptr;
  std::vector<std::uint8_t> Bytes = {};
  /// What the addresses in it lead into, by their offsets. Bytes holds their offsets in that.
  std::map<std::uint64_t, Object *> Targets = {};
  /// For a variable of the function that the run starts in, the bytes that the run has not written.
  std::vector<bool> Unknown = {};
  /// If not empty, why it cannot be accessed.
  std::string Obstacle = {};
  bool IsWritten = false;
};

/// A pointer is a 64-bit number too. With a target, the number is an offset in that.
struct Datum {
  llvm::Constant *Number = nullptr;
  Object *Target = nullptr;

  std::uint64_t word() const;
};

class Memory {
public:
  explicit Memory(llvm::Module &M) : M(M), Layout(M.getDataLayout()) {}

  llvm::Expected<Datum> allocate(std::uint64_t Bytes);
  /// For a constant that is no aggregate of addresses.
  llvm::Expected<Datum> datumOf(llvm::Constant *Held);

  llvm::Expected<Datum> load(Datum Pointer, llvm::Type *Ty);
  llvm::Error store(Datum Pointer, Datum Stored);
  llvm::Error copy(Datum To, Datum From, std::uint64_t Bytes);
  llvm::Error fill(Datum To, std::uint8_t Byte, std::uint64_t Bytes);

  /// Puts what has been written into the module.
  void commit();

  Datum address(Object *Target, std::uint64_t Offset) const;

private:
  enum class Purpose : std::uint8_t { Reading, Writing };

  /// For writing, it also forgets the addresses that were there.
  llvm::Expected<llvm::MutableArrayRef<std::uint8_t>> bytesAt(Datum Pointer, std::uint64_t Count,
                                                              Purpose For);
  llvm::Error initialize(Object &Variable, llvm::Constant *Held);
  llvm::Constant *contentsOf(const Object &Each);

  llvm::Module &M;
  const llvm::DataLayout &Layout;
  std::deque<Object> Objects;
  llvm::MapVector<llvm::GlobalValue *, Object *> OfGlobals;
  std::uint64_t Allocated = 0;
};

} // namespace vkkc::interpreter
