#include "core/scene/components/cloth.h"

#include "core/base/math/trig.h"
#include "core/base/sort.h"
#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

std::optional<Conflict> findPartSubstep(const Cloth& cloth) {
    const float substeps = cloth.substeps.value_or(1);
    if (substeps == std::floor(substeps)) return std::nullopt;
    return Conflict{"substeps", "expected a whole number"};
}

void addFabric(DescriptorBuilder<Cloth>& fields) {
    fields.group("Fabric");
    fields.add(&Cloth::mass, "mass", "Mass", "The mass of a square meter. A flag has 0.2, and a carpet 3.")
        .unit("kg/m²")
        .limits(0.005, 1e4)
        .slider(0.02, 3);
    fields.add(&Cloth::stretch, "stretch", "Stretch stiffness", "How strongly the cloth resists stretching.")
        .unit("N/m")
        .limits(0, 1e6)
        .slider(5, 1000);
    fields.add(&Cloth::bend, "bend", "Bend stiffness", "How strongly the cloth resists creasing.")
        .unit("N/m")
        .limits(0, 1e6)
        .slider(0, 300);
    fields
        .add(&Cloth::damping, "damping", "Damping",
             "How quickly the springs settle, as a share of √(stretch stiffness × a vertex's mass).")
        .limits(0, 2)
        .slider(0, 1);
    fields.add(&Cloth::drag, "drag", "Wind drag", "How hard air pushes when it blows against the cloth's face.")
        .unit("Pa·s/m")
        .limits(0, 1000)
        .slider(0, 10);
    fields
        .add(&Cloth::skinDrag, "skinDrag", "Tangential drag",
             "The share of the wind drag that acts along the surface. It makes a flag stand out.")
        .limits(0, 1)
        .slider(0, 1);
    fields.add(&Cloth::gravity, "gravity", "Gravity", "A steady pull downward.")
        .unit("m/s²")
        .limits(-1000, 1000)
        .slider(0, 20);
    fields
        .add(&Cloth::substeps, "substeps", "Substeps",
             "Solver steps in each tick. If empty, it takes as many as keep the cloth stable.")
        .limits(1, Cloth::mostSubsteps)
        .slider(1, 201)
        .noneMeans("Automatic");
}

}  // namespace

Vec3 Cloth::restPlaceOf(std::size_t vertex) const {
    const Vec2 place = Vec2(vertex % std::size_t(columns), vertex / std::size_t(columns)) * spacing();
    return {place.x, -place.y, 0};
}

std::size_t Cloth::vertexNearest(Vec3 restPlace) const {
    const Vec2 cell =
        glm::clamp(glm::round(Vec2(restPlace.x, -restPlace.y) / spacing()), Vec2(0), Vec2(columns - 1, rows - 1));
    return std::size_t(cell.y) * std::size_t(columns) + std::size_t(cell.x);
}

std::vector<std::size_t> Cloth::pinnedVertices(std::vector<std::size_t> storage) const {
    using enum ClothPin;
    const auto across = std::size_t(columns);
    const std::size_t lastRow = vertices() - across;
    std::vector<std::size_t> pinned = std::move(storage);
    pinned.clear();
    if (pin == LeftCorners) pinned = {0, lastRow};
    if (pin == TopCorners) pinned = {0, across - 1};
    if (pin == Corners) pinned = {0, across - 1, lastRow, vertices() - 1};
    for (std::size_t column = 0; (pin == Top || pin == Bottom) && column < across; ++column)
        pinned.push_back(pin == Top ? column : lastRow + column);
    for (std::size_t first = 0; (pin == Left || pin == Right) && first <= lastRow; first += across)
        pinned.push_back(pin == Left ? first : first + across - 1);
    for (const Vec3 point : pinPoints) pinned.push_back(vertexNearest(point));
    sortRange(pinned);
    pinned.erase(std::unique(pinned.begin(), pinned.end()), pinned.end());
    return pinned;
}

double Cloth::stableStep() const {
    // The step is stable while h² λ + 2 h γ < 4. These bound λ and γ even when all the springs line up, by the waves
    // that an endless sheet can carry (von Neumann's analysis). The 3.8 allows for the waves between those tried.
    constexpr std::size_t turn = 24;
    // What a spring adds for a wave whose phases at its two ends are this many steps of a turn apart.
    static const std::array<double, turn> strains = [] {
        std::array<double, turn> all{};
        for (std::size_t step = 0; step < turn; ++step)
            all.at(step) = 2 - 2.0 * sinCosDegrees(360.0 * double(step) / turn).cos;
        return all;
    }();
    constexpr double mostOfAllFive = 16.34;
    const double aspect = double{spacing().x} / spacing().y;
    double stiffest = 0;
    for (std::size_t x = 0; x <= turn / 2; ++x) {
        const double alongRow = (stretch * strains[x] + bend * strains[2 * x % turn]) / aspect;
        for (std::size_t y = 0; y < turn; ++y)
            stiffest = std::max(stiffest, alongRow + (stretch * strains[y] + bend * strains[2 * y % turn]) * aspect +
                                              stretch * strains[(x + y) % turn]);
    }
    const double vertexMass = double{mass} * spacing().x * spacing().y;
    const double lambda = stiffest / vertexMass;
    const double gamma = mostOfAllFive * damping * std::sqrt(stretch / vertexMass) + double{drag} / mass;
    return 3.8 / std::max(gamma + std::sqrt(gamma * gamma + 3.8 * lambda), 1e-9);
}

const TypeDescriptor& Cloth::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Cloth> fields(
            "cloth", "Cloth",
            "A sheet that hangs from the entity, to its right and down. Its pins move with the entity.");
        fields.check(findPartSubstep);
        fields.add(&Cloth::width, "width", "Width", "The cloth's size along the entity's X axis.")
            .unit("m")
            .limits(0.01, 1e4)
            .slider(0.5, 20);
        fields.add(&Cloth::height, "height", "Height", "The cloth's size down the entity's Y axis.")
            .unit("m")
            .limits(0.01, 1e4)
            .slider(0.5, 20);
        fields
            .add(&Cloth::columns, "columns", "Columns",
                 "The number of vertices across. More give finer folds, and take longer.")
            .limits(2, 512)
            .slider(2, 128);
        fields.add(&Cloth::rows, "rows", "Rows", "The number of vertices down.").limits(2, 512).slider(2, 128);
        fields.choice(&Cloth::pin, "pin", "Pinned at", "The part of the cloth that is fixed to the entity.",
                      {{"left", "Left edge"},
                       {"top", "Top edge"},
                       {"right", "Right edge"},
                       {"bottom", "Bottom edge"},
                       {"leftCorners", "Left corners"},
                       {"topCorners", "Top corners"},
                       {"corners", "All corners"},
                       {"none", "Nothing"}});
        fields
            .add(&Cloth::pinPoints, "pinPoints", "Extra pins",
                 "The vertex nearest to each of these places on the flat sheet is pinned too.")
            .unit("m");
        fields.add(&Cloth::color, "color", "Color", "The cloth's color, unless it has an image.")
            .effect(Effect::Visual);
        fields.add(&Cloth::image, "image", "Image", "A texture that covers the cloth. Transparent parts are cut out.")
            .names(TextKind::Image)
            .effect(Effect::Visual);
        addFabric(fields);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
