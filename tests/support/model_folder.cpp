#include "tests/support/model_folder.h"

#include <bit>
#include <fstream>
#include <numbers>
#include <random>
#include "tests/support/trial.h"

namespace covey::test {

ModelFolder::ModelFolder()
    : folder_(std::filesystem::temp_directory_path() / fmt::format("Vögel #{} %25", std::random_device()())) {
    std::filesystem::create_directory(folder_);
}

ModelFolder::~ModelFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string ModelFolder::write(const std::string& name, std::string_view bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return (folder_ / name).generic_string();
}

std::string ModelFolder::writeMesh(const std::string& stem, const std::vector<Vec3>& corners) const {
    std::string bytes;
    for (const Vec3 corner : corners) {
        const auto raw = std::bit_cast<std::array<char, sizeof(Vec3)>>(corner);
        bytes.append(raw.data(), raw.size());
    }
    write(stem + ".bin", bytes);
    return write(stem + ".gltf", filled(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": %1}],
        "bufferViews": [{"buffer": 0, "byteLength": %2}], "buffers": [{"uri": "%3.bin", "byteLength": %2}]})",
                                        corners.size(), bytes.size(), stem));
}

std::vector<Vec3> sheetOf(int cells, const std::function<Vec3(float, float)>& at) {
    std::vector<Vec3> corners;
    for (int row = 0; row < cells; ++row)
        for (int column = 0; column < cells; ++column)
            for (const auto& [across, down] : {std::pair{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}})
                corners.push_back(at(float(column + across) / float(cells), float(row + down) / float(cells)));
    return corners;
}

std::vector<Vec3> boulderOf(float radius) {
    return sheetOf(224, [=](float u, float v) {
        const float round = 2 * std::numbers::pi_v<float> * (u == 1 ? 0 : u);
        const float down = std::numbers::pi_v<float> * v;
        const float ring = v == 1 ? 0 : std::sin(down);
        const Vec3 out{ring * std::cos(round), std::cos(down), ring * std::sin(round)};
        return out * radius * (1 + 0.19F * std::sin(5 * out.x) * std::sin(6 * out.y) * std::cos(4 * out.z));
    });
}

}  // namespace covey::test
