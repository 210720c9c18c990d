#pragma once

#include "core/drawing/image.h"

namespace covey::test {

/// For scenes that have no image files.
struct NoImages : ImageDecoder {
    Image sprite(AssetStore& /*assets*/, const std::string& /*name*/) const override { return {}; }
    Image texture(AssetStore& /*assets*/, const std::shared_ptr<const std::string>& /*file*/) const override {
        return {};
    }
    std::shared_ptr<const Panorama> panorama(AssetStore& /*assets*/, const std::string& /*path*/) const override {
        return nullptr;
    }
};

}  // namespace covey::test
