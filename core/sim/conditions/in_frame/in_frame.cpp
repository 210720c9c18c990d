#include <fmt/format.h>

#include "core/sim/compile/linker.h"
#include "core/sim/conditions/in_frame/in_frame_fields.h"
#include "core/sim/context/camera_frame.h"
#include "core/sim/steering/guide.h"

namespace covey {

namespace {

class InFrameCondition : public Condition {
public:
    InFrameCondition(const when::InFrame& fields, Linker& linker) : camera_(linker.camera(fields.camera)) {}

    void test(const Batch& batch, std::span<Candidate> candidates) const override {
        const std::optional<CameraFrame> frame = frameOf(batch);
        for (Candidate& one : candidates) one.holds = frame && frame->contains(batch.position(one.member));
    }

    std::string explain(const Batch& batch, const Candidate& one) const override {
        const std::optional<CameraFrame> frame = frameOf(batch);
        if (!frame) return "there is no camera";
        if (frame->depthOf(batch.position(one.member)) <= 0) return "it is behind the camera";
        const Vec2 place = frame->placeOf(batch.position(one.member));
        return fmt::format("it is {:.2f} from the left and {:.2f} from the bottom", place.x, place.y);
    }

    void drawGuide(const Guide& guide) const override {
        if (camera_ && !guide.drawsOnlySight) guide.frameRegion(*camera_, guide.fields<when::InFrame>());
    }

private:
    std::optional<CameraFrame> frameOf(const Batch& batch) const {
        if (!camera_) return std::nullopt;
        return CameraFrame(batch.context->world(), *camera_, batch.fields<when::InFrame>());
    }

    std::optional<EntityIndex> camera_;
};

}  // namespace

std::unique_ptr<Condition> when::InFrame::compile(Linker& linker) const {
    return std::make_unique<InFrameCondition>(*this, linker);
}

}  // namespace covey
