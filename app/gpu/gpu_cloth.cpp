#include "app/gpu/gpu_cloth.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include <QFile>
#include <QOffscreenSurface>
#include <glm/vec4.hpp>

// QRhi is private before Qt 6.6, so it is kept to this file.
#if QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
#include <rhi/qrhi.h>
using BufferReadback = QRhiReadbackResult;
#else
#include <private/qrhi_p.h>
#include <private/qrhigles2_p.h>
using BufferReadback = QRhiBufferReadbackResult;
#endif

namespace covey {
namespace {

/// As cloth.comp lays it out.
struct PassUniforms {
    std::array<glm::vec4, ClothConstants::springs.size()> springs{};
    float damping, drag, skinDrag, gravity;
    float seconds, topSpeed;
    int kind, positions;
    int columnSize, down, first, end;
    float friction, groundLevel;
    int hasGround, padding;
};
static_assert(ClothGrid::NextPosition == 6 && ClothGrid::Free == 23 && ClothGrid::Start == 27,
              "cloth.comp has these columns' numbers");
static_assert(sizeof(ClothContact) == 64, "cloth.comp has this layout");

// Positions among the passes, which begin with an even substep and an odd one. Each color of contacts has such a pair.
constexpr std::size_t findPass = 2;
constexpr std::size_t smoothPass = 3;
constexpr std::size_t firstContactPass = 4;
constexpr std::size_t passCount = firstContactPass + 2 * std::tuple_size_v<decltype(ClothGrid::colorEnds)>;

/// The cells or the contacts that a pass runs over.
std::pair<std::size_t, std::size_t> rangeOf(const ClothGrid& grid, std::size_t pass) {
    if (pass < firstContactPass) return {grid.first(), grid.end()};
    const std::size_t color = (pass - firstContactPass) / 2;
    return {color == 0 ? 0 : grid.colorEnds.at(color - 1), grid.colorEnds.at(color)};
}

std::unique_ptr<QRhi> newRhi([[maybe_unused]] QOffscreenSurface& surface) {
#if defined(Q_OS_MACOS) && QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
    QRhiMetalInitParams metal;
    return std::unique_ptr<QRhi>(QRhi::create(QRhi::Metal, &metal));
#else
    QRhiGles2InitParams openGl;
    openGl.fallbackSurface = &surface;
    return std::unique_ptr<QRhi>(QRhi::create(QRhi::OpenGLES2, &openGl));
#endif
}

class RhiCloth : public GpuCloth {
public:
    explicit RhiCloth(std::unique_ptr<QRhi> rhi) : rhi_(std::move(rhi)) {}

    std::string device() const override {
        return QString(rhi_->driverInfo().deviceName).section(" (", 0, 0).toStdString();
    }

    /// Makes the buffers and the pipeline, for a grid and contacts of these sizes.
    bool prepare(int bytes, int contactBytes) {
        grid_.reset(rhi_->newBuffer(QRhiBuffer::Static, QRhiBuffer::StorageBuffer, bytes));
        contacts_.reset(rhi_->newBuffer(QRhiBuffer::Static, QRhiBuffer::StorageBuffer, contactBytes));
        contactRoom_ = contactBytes;
        bool isMade = grid_->create() && contacts_->create();
        for (Pass& pass : passes_) {
            pass.uniforms.reset(rhi_->newBuffer(QRhiBuffer::Dynamic, QRhiBuffer::UniformBuffer, sizeof(PassUniforms)));
            pass.bindings.reset(rhi_->newShaderResourceBindings());
            pass.bindings->setBindings(
                {QRhiShaderResourceBinding::uniformBuffer(0, QRhiShaderResourceBinding::ComputeStage,
                                                          pass.uniforms.get()),
                 QRhiShaderResourceBinding::bufferLoadStore(1, QRhiShaderResourceBinding::ComputeStage, grid_.get()),
                 QRhiShaderResourceBinding::bufferLoadStore(2, QRhiShaderResourceBinding::ComputeStage,
                                                            contacts_.get())});
            isMade = isMade && pass.uniforms->create() && pass.bindings->create();
        }
        QFile shader(":/covey/cloth.comp.qsb");
        pipeline_.reset(rhi_->newComputePipeline());
        pipeline_->setShaderResourceBindings(passes_.front().bindings.get());
        pipeline_->setShaderStage(
            {QRhiShaderStage::Compute,
             QShader::fromSerialized(shader.open(QIODevice::ReadOnly) ? shader.readAll() : QByteArray())});
        room_ = isMade && pipeline_->create() ? bytes : 0;
        return room_ > 0;
    }

    bool solve(ClothGrid& grid) override {
        const auto bytes = int(grid.values().size_bytes());
        const auto contactBytes = int(std::span(grid.contacts).size_bytes());
        if ((bytes > room_ || contactBytes > contactRoom_) &&
            !prepare(std::max(bytes, room_), std::max(2 * contactBytes, contactRoom_)))
            return false;
        QRhiCommandBuffer* commands = nullptr;
        if (rhi_->beginOffscreenFrame(&commands) != QRhi::FrameOpSuccess) return false;
        commands->beginComputePass(uploadOf(grid));
        commands->setComputePipeline(pipeline_.get());
        const auto dispatch = [&](std::size_t pass) {
            const auto [first, end] = rangeOf(grid, pass);
            if (first == end) return;
            commands->setShaderResources(passes_.at(pass).bindings.get());
            commands->dispatch(int((end - first + 63) / 64), 1, 1);
        };
        for (int substep = 0; substep < grid.constants.substeps; ++substep) {
            dispatch(substep % 2);
            for (std::size_t pass = firstContactPass + substep % 2; pass < passCount; pass += 2) dispatch(pass);
        }
        if (grid.needsNormals) {
            dispatch(findPass);
            dispatch(smoothPass);
        }

        BufferReadback result;
        const auto resultBytes = int(ClothGrid::Wind * grid.columnSize() * sizeof(float));
        QRhiResourceUpdateBatch* download = rhi_->nextResourceUpdateBatch();
        download->readBackBuffer(grid_.get(), 0, resultBytes, &result);
        commands->endComputePass(download);
        if (rhi_->endOffscreenFrame() != QRhi::FrameOpSuccess || result.data.size() != resultBytes) return false;
        std::memcpy(grid.values().data(), result.data.constData(), resultBytes);
        return true;
    }

private:
    struct Pass {
        std::unique_ptr<QRhiBuffer> uniforms;
        std::unique_ptr<QRhiShaderResourceBindings> bindings;
    };

    QRhiResourceUpdateBatch* uploadOf(ClothGrid& grid) const {
        const ClothConstants& constants = grid.constants;
        PassUniforms uniforms{.damping = constants.damping,
                              .drag = constants.drag,
                              .skinDrag = constants.skinDrag,
                              .gravity = constants.gravity,
                              .seconds = constants.seconds,
                              .topSpeed = ClothConstants::topSpeed,
                              .columnSize = int(grid.columnSize()),
                              .down = int(grid.rowStride()),
                              .friction = ClothConstants::friction,
                              .groundLevel = ClothConstants::leastThickness,
                              .hasGround = grid.hasGround ? 1 : 0};
        for (std::size_t at = 0; at < ClothConstants::springs.size(); ++at)
            uniforms.springs.at(at) = {constants.stiffness.at(at), constants.restLength.at(at),
                                       ClothConstants::springs.at(at)[0], ClothConstants::springs.at(at)[1]};
        QRhiResourceUpdateBatch* upload = rhi_->nextResourceUpdateBatch();
        for (std::size_t pass = 0; pass < passCount; ++pass) {
            const auto [first, end] = rangeOf(grid, pass);
            if (first == end) continue;
            uniforms.first = int(first);
            uniforms.end = int(end);
            uniforms.kind = std::clamp(int(pass) - 1, 0, 3);
            // Contacts mend what their substep has written.
            uniforms.positions = pass >= firstContactPass
                                     ? positionsBefore(int(pass) + 1)
                                     : positionsBefore(pass < findPass ? int(pass) : constants.substeps);
            upload->updateDynamicBuffer(passes_.at(pass).uniforms.get(), 0, sizeof(uniforms), &uniforms);
        }
        upload->uploadStaticBuffer(grid_.get(), 0, int(grid.values().size_bytes()), grid.values().data());
        if (!grid.contacts.empty())
            upload->uploadStaticBuffer(contacts_.get(), 0, int(std::span(grid.contacts).size_bytes()),
                                       grid.contacts.data());
        return upload;
    }

    std::unique_ptr<QRhi> rhi_;
    std::unique_ptr<QRhiBuffer> grid_;
    std::unique_ptr<QRhiBuffer> contacts_;
    int room_ = 0;  ///< This and the next are in bytes.
    int contactRoom_ = 0;
    std::array<Pass, passCount> passes_;
    std::unique_ptr<QRhiComputePipeline> pipeline_;
};

}  // namespace

std::shared_ptr<QOffscreenSurface> GpuCloth::newSurface() {
    return std::shared_ptr<QOffscreenSurface>(QRhiGles2InitParams::newFallbackSurface());
}

Result<std::shared_ptr<GpuCloth>> GpuCloth::open(QOffscreenSurface& surface) {
    std::unique_ptr<QRhi> rhi = newRhi(surface);
    if (!rhi || !rhi->isFeatureSupported(QRhi::Compute))
        return Problem{"", "this graphics driver has no compute shaders"};
    auto cloth = std::make_shared<RhiCloth>(std::move(rhi));
    if (!cloth->prepare(1 << 20, 1 << 12)) return Problem{"", "this graphics driver cannot run the cloth's shader"};
    return std::shared_ptr<GpuCloth>(std::move(cloth));
}

}  // namespace covey
