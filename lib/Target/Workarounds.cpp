#include "vkkc/Target/Workarounds.h"

using namespace llvm;

namespace vkkc {
namespace {

using Api = WorkaroundInfo::Api;

constexpr WorkaroundInfo Table[] = {
#define WORKAROUND(Which, Name, Variants, Driver) {Workaround::Which, Name, Api::Variants, Driver},
#include "vkkc/Target/Workarounds.def"
};

} // namespace

ArrayRef<WorkaroundInfo> workaroundTable() { return Table; }

StringRef workaroundName(Workaround Which) {
  return find_if(Table, [&](const WorkaroundInfo &Each) { return Each.Which == Which; })->Name;
}

WorkaroundSet allWorkarounds() {
  WorkaroundSet All;
  for (const WorkaroundInfo &Each : Table)
    All.insert(Each.Which);
  return All;
}

WorkaroundSet workaroundsFor(Target For, WorkaroundSet Chosen) {
  Api Other = For == Target::OpenCL ? Api::Vulkan : Api::OpenCL;
  for (const WorkaroundInfo &Each : Table)
    if (Each.Variants == Other)
      Chosen.erase(Each.Which);
  return Chosen;
}

Expected<WorkaroundSet> parseWorkarounds(ArrayRef<std::string> Choices) {
  WorkaroundSet Chosen;
  for (StringRef Choice : Choices) {
    if (Choice == "all" || Choice == "none") {
      Chosen = Choice == "all" ? allWorkarounds() : WorkaroundSet();
      continue;
    }
    bool IsOff = Choice.consume_front("no-");
    const auto *Found =
        find_if(Table, [&](const WorkaroundInfo &Each) { return Each.Name == Choice; });
    if (Found == std::end(Table))
      return createStringError("there is no workaround '" + Choice +
                               "'; --list-workarounds names them");
    if (!IsOff)
      Chosen.insert(Found->Which);
    else if (!Chosen.erase(Found->Which))
      return createStringError("'" + Choice +
                               "' is not on yet; to keep all the others, write all,no-" + Choice);
  }
  return Chosen;
}

} // namespace vkkc
