#include "core/io/export/usd/usd_materials.h"

#include <glm/trigonometric.hpp>

#include "core/io/export/bake/surface.h"

namespace covey {
namespace {

/// By `Material::Input`.
constexpr std::array<std::string_view, 5> textureShaders{"texture", "metalnessRoughness", "normal", "occlusion",
                                                         "emission"};

class ShaderWriter {
public:
    ShaderWriter(const UsdMaterial& source, UsdText& text)
        : material_(&source.material),
          files_(&source.files),
          primvar_(source.primvar),
          plainColor_(source.plainColor),
          text_(&text),
          path_(text.path()) {}

    void run() {
        connect("token outputs:surface", "surface", "surface");
        open("surface", "UsdPreviewSurface");
        // An unlit surface is a black one that gives off its color.
        const char* color = material_->isUnlit ? "color3f inputs:emissiveColor" : "color3f inputs:diffuseColor";
        text_->value(color, plainColor_);
        has(Material::BaseColor) ? connect(color, "texture", "rgb") : connect(color, "reader", "result");
        if (material_->isUnlit) {
            text_->value("color3f inputs:diffuseColor", Vec3(0));
            text_->line("float inputs:ior = 1");
        } else {
            addShadingInputs();
        }
        if (material_->alpha != Material::Alpha::Opaque)
            addInput("float inputs:opacity", Material::BaseColor, "a", material_->color.a);
        if (material_->alpha == Material::Alpha::Mask)
            text_->value("float inputs:opacityThreshold", material_->alphaCutoff);
        text_->line("token outputs:surface");
        text_->close();
        if (!has(Material::BaseColor)) addReader("reader", "float3", primvar_);
        addTextures();
    }

private:
    bool has(Material::Input input) const { return !files_->at(input).empty(); }

    void open(std::string_view name, std::string_view id) {
        text_->open("Shader", name);
        text_->value("uniform token info:id", usdQuoted(id));
    }

    void connect(std::string_view declaration, std::string_view shader, std::string_view output) {
        text_->line(fmt::format("{}.connect = <{}/{}.outputs:{}>", declaration, path_, shader, output));
    }

    template <class Constant>
    void addInput(std::string_view declaration, Material::Input input, std::string_view output, Constant otherwise) {
        has(input) ? connect(declaration, textureShaders.at(input), output) : text_->value(declaration, otherwise);
    }

    void addShadingInputs() {
        addInput("color3f inputs:emissiveColor", Material::Emission, "rgb", material_->emission);
        addInput("float inputs:roughness", Material::MetalnessRoughness, "g", material_->roughness);
        addInput("float inputs:metallic", Material::MetalnessRoughness, "b", material_->metalness);
        if (has(Material::Normal)) connect("normal3f inputs:normal", textureShaders[Material::Normal], "rgb");
        if (has(Material::Occlusion)) connect("float inputs:occlusion", textureShaders[Material::Occlusion], "r");
        // Fresnel's reflectance head on is the square of (ior - 1) / (ior + 1).
        const float root = std::min(0.2F * std::sqrt(material_->specular), 0.9F);
        if (material_->specular != 1) text_->value("float inputs:ior", (1 + root) / (1 - root));
    }

    void addReader(std::string_view name, std::string_view type, std::string_view primvar) {
        open(name, fmt::format("UsdPrimvarReader_{}", type));
        text_->value("string inputs:varname", usdQuoted(primvar));
        if (type == "float3") text_->value("float3 inputs:fallback", plainColor_);
        text_->line(fmt::format("{} outputs:result", type));
        text_->close();
    }

    void addTextures() {
        const Material& own = *material_;
        const float bump = own.normalScale;
        addTexture(Material::BaseColor, own.color);
        addTexture(Material::MetalnessRoughness, {1, own.roughness, own.metalness, 1});
        addTexture(Material::Normal, {2 * bump, 2 * bump, 2, 1}, {-bump, -bump, -1, 0});
        addTexture(Material::Occlusion, {own.occlusionStrength, 1, 1, 1}, {1 - own.occlusionStrength, 0, 0, 0});
        addTexture(Material::Emission, {own.emission, 1});
        for (const std::size_t set : {0U, 1U})
            if (readsUvSet(own, set)) addReader(set == 0 ? "st" : "st1", "float2", set == 0 ? "st" : "st1");
    }

    void addTexture(Material::Input input, glm::vec4 scale, glm::vec4 bias = glm::vec4(0)) {
        if (!has(input)) return;
        const Texture& texture = material_->textures.at(input);
        const std::string uvs = addPlacement(input);
        constexpr std::array wraps{"repeat", "clamp", "mirror"};
        const auto textOf = [](glm::vec4 v) { return fmt::format("({}, {}, {}, {})", v.r, v.g, v.b, v.a); };
        open(textureShaders.at(input), "UsdUVTexture");
        text_->line(fmt::format("asset inputs:file = @./{}@", files_->at(input)));
        text_->value("float4 inputs:scale", textOf(scale));
        if (bias != glm::vec4(0)) text_->value("float4 inputs:bias", textOf(bias));
        connect("float2 inputs:st", uvs, "result");
        const bool isColor = input == Material::BaseColor || input == Material::Emission;
        text_->value("token inputs:sourceColorSpace", usdQuoted(isColor ? "sRGB" : "raw"));
        text_->value("token inputs:wrapS", usdQuoted(wraps.at(std::size_t(texture.wrap[0]))));
        text_->value("token inputs:wrapT", usdQuoted(wraps.at(std::size_t(texture.wrap[1]))));
        for (const char* output :
             {"float3 outputs:rgb", "float outputs:r", "float outputs:g", "float outputs:b", "float outputs:a"})
            text_->line(output);
        text_->close();
    }

    /// Returns the shader that gives the texture its coordinates.
    std::string addPlacement(Material::Input input) {
        const Texture& texture = material_->textures.at(input);
        const char* reader = texture.uvSet == 0 ? "st" : "st1";
        if (texture.transform == glm::mat3x2(1)) return reader;
        // USD counts a picture's rows from the bottom, so its origin is glTF's (0, 1).
        const UvPlacement placement = UvPlacement::of(texture.transform);
        const Vec2 origin = texture.transform * Vec3(0, 1, 1);
        std::string name = fmt::format("{}Placement", textureShaders.at(input));
        open(name, "UsdTransform2d");
        connect("float2 inputs:in", reader, "result");
        text_->value("float inputs:rotation", glm::degrees(placement.radians));
        text_->value("float2 inputs:scale", placement.scale);
        text_->value("float2 inputs:translation", Vec2(origin.x, 1 - origin.y));
        text_->line("float2 outputs:result");
        text_->close();
        return name;
    }

    const Material* material_;
    const std::array<std::string, 5>* files_;
    std::string primvar_;
    Vec3 plainColor_;
    UsdText* text_;
    std::string path_;
};

}  // namespace

void UsdMaterial::writeTo(UsdText& text) const { ShaderWriter(*this, text).run(); }

std::vector<std::string> UsdMaterial::lossesOf(const Material& material) {
    std::vector<std::string> losses;
    if (material.translucency > 0) losses.emplace_back("light that shines through thin surfaces");
    if (std::ranges::any_of(material.textures, [](const Texture& texture) { return !texture.isMagnifiedSmoothly; }))
        losses.emplace_back("the sharp texels of unfiltered textures");
    return losses;
}

}  // namespace covey
