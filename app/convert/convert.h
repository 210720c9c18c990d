#pragma once

#include <string>

namespace covey {

/// The whole work of the process that `ModelSource` starts: writes an FBX or OBJ file to standard output as a .glb, and
/// reports to standard error as `ConversionReport` has it. Assimp trusts its input, so this first caps the process's
/// memory and time. `origin` goes into the file's mark. Returns the exit status.
int convertInThisProcess(const std::string& path, const std::string& origin);

}  // namespace covey
