#include "vkkc/Driver/PassRunner.h"

int main(int Count, char **Arguments) { return vkkc::runPassCommandLine(Count, Arguments); }
