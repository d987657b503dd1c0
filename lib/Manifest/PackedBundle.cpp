// A pack is a signature, the length of the rest, and then each file's name and contents. Each of
// those follows its length, and every length has eight bytes.
#include "vkkc/Manifest/PackedBundle.h"

#include "vkkc/Manifest/Manifest.h"

#include <cstdint>
#include <cstring>

namespace vkkc {
namespace {

constexpr std::string_view PackSignature = "vkkpack1";

void appendPiece(std::string &Out, std::string_view Piece) {
  std::uint64_t Length = Piece.size();
  Out.append(reinterpret_cast<const char *>(&Length), sizeof Length).append(Piece);
}

std::uint64_t leadingLength(std::string_view Bytes) {
  std::uint64_t Length = 0;
  std::memcpy(&Length, Bytes.data(), sizeof Length);
  return Length;
}

std::string_view takePiece(std::string_view &Rest) {
  constexpr std::size_t Header = sizeof(std::uint64_t);
  if (Rest.size() < Header || leadingLength(Rest) > Rest.size() - Header)
    throw ManifestError("the embedded bundle is cut short");
  std::string_view Piece = Rest.substr(Header, leadingLength(Rest));
  Rest.remove_prefix(Header + Piece.size());
  return Piece;
}

} // namespace

std::string packBundle(const std::map<std::string, std::string> &Files) {
  std::string Body;
  for (const auto &[Name, Bytes] : Files) {
    appendPiece(Body, Name);
    appendPiece(Body, Bytes);
  }
  std::string Pack(PackSignature);
  appendPiece(Pack, Body);
  return Pack;
}

std::vector<PackedFile> unpackBundle(const void *Pack) {
  const char *Start = static_cast<const char *>(Pack);
  if (std::strncmp(Start, PackSignature.data(), PackSignature.size()) != 0)
    throw ManifestError("the embedded device code was not made by this version of vkkcc");
  Start += PackSignature.size();
  std::string_view Rest(Start + sizeof(std::uint64_t),
                        leadingLength({Start, sizeof(std::uint64_t)}));
  std::vector<PackedFile> Files;
  while (!Rest.empty()) {
    std::string_view Name = takePiece(Rest);
    Files.push_back({Name, std::as_bytes(std::span(takePiece(Rest)))});
  }
  return Files;
}

} // namespace vkkc
