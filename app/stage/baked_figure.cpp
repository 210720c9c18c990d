#include "app/stage/baked_figure.h"

#include "app/files/images.h"
#include "app/stage/qt_types.h"

namespace covey {
namespace {

/// 64 MiB.
constexpr std::size_t mostTexels = std::size_t{BakedFigure::textureWidth} * 2048;

/// The vertices that are not at rest at some moments of some clip.
std::vector<std::size_t> movingVertices(const Figure& figure) {
    std::vector<bool> moves(figure.rest.positions.size());
    for (std::size_t clip = 0; clip < figure.clips.size(); ++clip) {
        for (const float share : {0.F, 0.19F, 0.37F, 0.53F, 0.71F, 0.89F, 1.F}) {
            const Figure::Shape shape = figure.shapeAt(clip, share * figure.clips[clip].seconds);
            for (std::size_t at = 0; at < moves.size(); ++at)
                moves[at] = moves[at] || shape.positions[at] != figure.rest.positions[at];
        }
    }
    std::vector<std::size_t> moving;
    for (std::size_t at = 0; at < moves.size(); ++at)
        if (moves[at]) moving.push_back(at);
    return moving;
}

void bakeClips(const Figure& figure, const std::vector<std::size_t>& moving, BakedFigure& baked) {
    const float longest = std::ranges::max(figure.clips, {}, &Figure::Clip::seconds).seconds;
    const std::size_t room = mostTexels / (2 * moving.size() * figure.clips.size());
    baked.moving = moving.size();
    baked.framesInClip = std::clamp<std::size_t>(std::size_t(30 * longest), std::min<std::size_t>(24, room - 1),
                                                 std::min<std::size_t>(room - 1, 600));
    std::vector<glm::vec4> texels;
    for (std::size_t clip = 0; clip < figure.clips.size(); ++clip) {
        for (std::size_t frame = 0; frame <= baked.framesInClip; ++frame) {
            const Figure::Shape shape =
                figure.shapeAt(clip, figure.clips[clip].seconds * float(frame) / float(baked.framesInClip));
            for (const std::size_t at : moving)
                texels.insert(texels.end(), {glm::vec4(shape.positions[at], 0), glm::vec4(shape.normals[at], 0)});
        }
    }
    texels.resize((texels.size() / BakedFigure::textureWidth + 1) * BakedFigure::textureWidth);
    baked.frames = bytesOf(texels);
}

Vec3 meanColorOf(const Figure& figure, const BakedFigure& baked) {
    constexpr float gamma = 2.2F;
    glm::vec4 sum(1e-12F);
    for (std::size_t at = 0; at < figure.sections.size(); ++at) {
        const Figure::Section& section = figure.sections[at];
        const QImage& image = baked.sections[at].image;
        const QColor texel = image.isNull()
                                 ? Qt::white
                                 : image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0);
        const Vec3 color =
            Vec3(section.material.color) * glm::pow(Vec3(texel.redF(), texel.greenF(), texel.blueF()), Vec3(gamma));
        for (std::size_t first = 0; first < section.triangles.size(); first += 3) {
            const auto vertex = [&](std::size_t corner) {
                return section.firstVertex + section.triangles[first + corner];
            };
            const std::vector<Vec3>& points = figure.rest.positions;
            const float area =
                glm::length(glm::cross(points[vertex(1)] - points[vertex(0)], points[vertex(2)] - points[vertex(0)]));
            sum += glm::vec4(color * Vec3(figure.colors[vertex(0)]), 1) * area;
        }
    }
    return glm::pow(glm::max(Vec3(sum) / sum.w, 0.F), Vec3(1 / gamma));
}

std::shared_ptr<const BakedFigure> bakeFigure(AssetStore& assets, const Figure& figure) {
    auto baked = std::make_shared<BakedFigure>(BakedFigure{figure.bounds});
    std::vector<std::size_t> moving = movingVertices(figure);
    // With no room for two frames of each clip, it stays at rest.
    if (4 * moving.size() * figure.clips.size() > mostTexels) moving.clear();
    if (!moving.empty()) bakeClips(figure, moving, *baked);

    std::vector<BakedFigure::Vertex> vertices;
    vertices.reserve(figure.uvs.size());
    for (std::size_t at = 0; at < figure.uvs.size(); ++at)
        vertices.push_back(
            {figure.rest.positions[at], figure.rest.normals[at], figure.uvs[at], Vec2(-1), figure.colors[at]});
    for (std::size_t slot = 0; slot < moving.size(); ++slot) vertices[moving[slot]].slot = Vec2(float(slot));
    const QByteArray bytes = bytesOf(vertices);
    constexpr qsizetype vertexBytes = sizeof(BakedFigure::Vertex);
    for (const Figure::Section& section : figure.sections) {
        const auto image = section.material.image ? textureImage(assets, section.material.image) : nullptr;
        baked->sections.push_back(
            {bytes.mid(qsizetype(section.firstVertex) * vertexBytes, qsizetype(section.vertices) * vertexBytes),
             bytesOf(section.triangles), section.material, image && *image ? **image : QImage()});
    }
    baked->meanColor = meanColorOf(figure, *baked);
    return baked;
}

}  // namespace

std::shared_ptr<const BakedFigure> BakedFigure::of(AssetStore& assets, const std::shared_ptr<const Figure>& figure) {
    return assets.derived<BakedFigure>(figure, 8, [&] { return bakeFigure(assets, *figure); });
}

}  // namespace covey
