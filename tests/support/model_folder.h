#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "core/base/math/vec.h"

namespace covey::test {

/// A folder for glTF files, which goes away with them.
class ModelFolder {
public:
    ModelFolder();
    ~ModelFolder();
    ModelFolder(const ModelFolder&) = delete;
    ModelFolder& operator=(const ModelFolder&) = delete;

    // These return the file's path.
    std::string write(const std::string& name, std::string_view bytes) const;
    /// A .gltf of one mesh with three corners for each triangle, and its .bin.
    std::string writeMesh(const std::string& stem, const std::vector<Vec3>& corners) const;

private:
    std::filesystem::path folder_;
};

/// The corners of a sheet of `cells` by `cells` squares. `at` takes two numbers from 0 to 1.
std::vector<Vec3> sheetOf(int cells, const std::function<Vec3(float, float)>& at);
/// A closed ball of about 100,000 triangles, whose radius is within a fifth of `radius`.
std::vector<Vec3> boulderOf(float radius);

}  // namespace covey::test
