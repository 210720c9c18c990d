#pragma once

#include <memory>
#include <set>
#include <stdexcept>
#include <string>

#include <QString>
#include <assimp/IOSystem.hpp>

namespace covey {

/// Why a file cannot be converted, in words for the user.
struct ConversionFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ConversionNotes {
    std::set<std::string> warnings;
    std::set<std::string> usedFiles;  ///< Its materials and textures.
};

/// What Assimp reads the model and its .mtl through. It throws a ConversionFault for a model that is cut short, or is
/// not what its name says, which Assimp would read in part or report without the cause.
std::unique_ptr<Assimp::IOSystem> sourceFilesOf(const std::string& model, ConversionNotes& notes);

/// The plain file that a model means by this name, which is often a path on its maker's computer. It is looked for as
/// it is written, then beside the model and in the usual folders of textures, in any case. Empty if there is none.
QString findBeside(const QString& model, QString name);

}  // namespace covey
