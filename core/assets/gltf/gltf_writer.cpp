// Writes a parsed file again, for a build that cannot unpack it.

#include <sstream>

#include "core/assets/gltf/gltf_file.h"
#include "core/assets/gltf/gltf_json.h"
#include "core/assets/model.h"

namespace covey {

std::string GltfFile::asPlainGlb() const {
    tinygltf::Model plain = parsed_;
    std::vector<unsigned char> all;
    const auto place = [&](tinygltf::BufferView& view, std::span<const unsigned char> bytes) {
        all.resize((all.size() + 3) / 4 * 4);
        view.buffer = 0;
        view.byteOffset = all.size();
        view.byteLength = bytes.size();
        view.extensions.clear();
        all.insert(all.end(), bytes.begin(), bytes.end());
    };
    for (int at = 0; tinygltf::BufferView & view : plain.bufferViews) place(view, bytesOf(at++, 0, view.byteLength));
    for (const auto& [index, bytes] : images_) {
        tinygltf::Image& image = plain.images.at(std::size_t(index));
        if (image.bufferView >= 0) continue;
        image.uri.clear();
        image.bufferView = int(plain.bufferViews.size());
        image.mimeType = bytes->starts_with("\xff\xd8") ? "image/jpeg" : "image/png";
        place(plain.bufferViews.emplace_back(), {reinterpret_cast<const unsigned char*>(bytes->data()), bytes->size()});
    }
    plain.buffers.assign(1, {});
    plain.buffers[0].data = std::move(all);
    for (tinygltf::Mesh& mesh : plain.meshes)
        for (tinygltf::Primitive& primitive : mesh.primitives) primitive.extensions.erase(dracoExtension);
    for (std::vector<std::string>* names : {&plain.extensionsUsed, &plain.extensionsRequired})
        std::erase_if(*names,
                      [](const std::string& name) { return name == dracoExtension || name == meshoptExtension; });

    std::ostringstream glb;
    tinygltf::TinyGLTF writer;
    writer.SetImageWriter(nullptr, nullptr);
    if (!writer.WriteGltfSceneToStream(&plain, glb, false, true)) throw GltfFault("it cannot be written without Draco");
    return glb.str();
}

Result<std::string> withoutDraco(const std::string& path, AssetReader& reader) try {
    const GltfFile file(path, reader);
    const auto isPacked = [](const tinygltf::Primitive& primitive) {
        return primitive.extensions.contains(dracoExtension);
    };
    for (const tinygltf::Mesh& mesh : file->meshes)
        if (std::ranges::any_of(mesh.primitives, isPacked)) return file.asPlainGlb();
    return std::string();
} catch (const GltfFault& fault) {
    return Problem{"", fault.what()};
}

}  // namespace covey
