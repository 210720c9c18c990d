#pragma once

#include "core/assets/posed_mesh.h"
#include "core/scene/components/appearance.h"

namespace covey {

/// What sort of creature a model is, going by the names of its file, joints and clips, and by its shape.
struct BodyPlan {
    enum class Kind : std::uint8_t { Person, Animal, Flyer, Swimmer };

    /// `name` is the file's. The model has something to draw.
    static BodyPlan of(AssetStore& assets, const std::string& path, const std::string& name);

    bool isOnFoot() const { return kind == Kind::Person || kind == Kind::Animal; }

    Kind kind = Kind::Flyer;
    Forward forward = Forward::PlusZ;
    std::vector<std::string> spareParts;    ///< The nodes that a hand holds beside the one thing that it keeps.
    std::shared_ptr<const PosedMesh> mesh;  ///< Without those.
    /// In the model's units a second, at which its feet stay put as it walks. Nothing if that cannot be told.
    std::optional<float> walkingSpeed;
};

}  // namespace covey
