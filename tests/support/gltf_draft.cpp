#include "tests/support/gltf_draft.h"

#include "core/schema/json/json_writer.h"
#include "tests/support/trial.h"

namespace covey::test {

GltfDraft::GltfDraft() {
    file = json(R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Quad", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}}]}]})");
    add({-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0}, 3);
    add({0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0}, 2);
    add(std::vector(12, 0.25F), 2);
}

int GltfDraft::addView(std::string_view bytes) {
    Value::Array& views = file.edit("bufferViews").editItems();
    views.emplace_back(Value::Object{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    buffer_.append(bytes).resize((buffer_.size() + 3) / 4 * 4);
    return int(views.size() - 1);
}

int GltfDraft::add(const std::vector<float>& numbers, int width) {
    const int view = addView({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
    Value::Array& accessors = file.edit("accessors").editItems();
    accessors.emplace_back(Value::Object{{"bufferView", view},
                                         {"componentType", 5126},
                                         {"count", std::ssize(numbers) / width},
                                         {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}});
    return int(accessors.size() - 1);
}

GltfDraft& GltfDraft::set(std::string_view key, std::string_view jsonText) {
    file.edit(key) = json(jsonText);
    return *this;
}

Value& GltfDraft::primitive() { return file.edit("meshes").editItems()[0].edit("primitives").editItems()[0]; }

GltfDraft& GltfDraft::paint(std::string_view material) {
    primitive().edit("material") = 0;
    const int view = addView(readFile(projectPath("tests/fixtures/blender/quarters.png")));
    return set("materials", fmt::format("[{}]", material))
        .set("textures", R"([{"source": 0}])")
        .set("images", filled(R"([{"bufferView": %1, "mimeType": "image/png"}])", view));
}

GltfDraft& GltfDraft::animate(const std::string& name, int node, const std::string& path,
                              const std::vector<float>& times, const std::vector<float>& values,
                              const std::string& interpolation) {
    const int input = add(times, 1);
    const int output = add(values, int(values.size() / times.size()));
    file.edit("animations")
        .editItems()
        .push_back(json(filled(
            R"({"name": "%1", "channels": [{"sampler": 0, "target": {"node": %2, "path": "%3"}}],
            "samplers": [{"input": %4, "output": %5, "interpolation": "%6"}]})",
            name, node, path, input, output, interpolation)));
    return *this;
}

std::string GltfDraft::writeTo(const ModelFolder& folder, const std::string& stem) {
    const std::string name = stem.empty() ? fmt::format("draft{}", ++written_) : stem;
    folder.write(name + ".bin", buffer_);
    Value whole = file;
    Value::Array& buffers = whole.edit("buffers").editItems();
    buffers.insert(buffers.begin(), Value::Object{{"uri", name + ".bin"}, {"byteLength", buffer_.size()}});
    return folder.write(name + ".gltf", writeJson(whole));
}

}  // namespace covey::test
