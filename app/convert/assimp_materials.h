#pragma once

#include <map>

#include <assimp/scene.h>
#include <QImage>

#include "app/convert/source_files.h"
#include "core/assets/material.h"

namespace covey {

/// As UTF-8, whatever the file had.
std::string textOfName(const aiString& name);

/// Turns the materials of an FBX or OBJ file into glTF's, with their textures found and made PNGs or JPEGs.
class AssimpMaterials {
public:
    AssimpMaterials(const aiScene& scene, const std::string& path, ConversionNotes& notes)
        : scene_(&scene), path_(QString::fromStdString(path)), notes_(&notes) {}

    Material materialOf(const aiMaterial& source);

private:
    using Image = std::shared_ptr<const std::string>;

    /// The first of these that the material has.
    Texture textureOf(const aiMaterial& source, std::initializer_list<aiTextureType> types);
    /// Null, with a warning, if it is missing or cannot be read.
    Image imageNamed(const std::string& name);
    void addOpacity(const aiMaterial& source, Material& material);
    void addMetalnessAndRoughness(const aiMaterial& source, Material& material);
    void addNormals(const aiMaterial& source, Material& material);

    const aiScene* scene_;
    QString path_;
    ConversionNotes* notes_;
    std::map<std::string, Image> images_;
};

}  // namespace covey
