#include "app/stage/audio_output.h"

#ifdef COVEY_HAS_MULTIMEDIA
#include <QAudioDevice>
#include <QAudioSink>
#include <QEventLoop>
#include <QMediaDevices>
#endif

namespace covey {

#ifdef COVEY_HAS_MULTIMEDIA
namespace {

constexpr int bufferedFrames = sampleRate / 20;

class MixStream : public QIODevice {
public:
    explicit MixStream(AudioOutput& output) : output_(&output) {}

    bool isSequential() const override { return true; }
    qint64 bytesAvailable() const override { return bufferedFrames * qint64{sizeof(Vec2)}; }

protected:
    qint64 readData(char* data, qint64 most) override {
        frames_.resize(std::size_t(most) / sizeof(Vec2));
        output_->render(frames_);
        std::memcpy(data, frames_.data(), frames_.size() * sizeof(Vec2));
        return std::ssize(frames_) * qint64{sizeof(Vec2)};
    }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    AudioOutput* output_;
    std::vector<Vec2> frames_;
};

}  // namespace

std::unique_ptr<AudioOutput> AudioOutput::open() {
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull()) return nullptr;
    auto output = std::make_unique<AudioOutput>();
    output->thread_.reset(QThread::create([device, self = output.get()] {
        QAudioFormat format;
        format.setSampleRate(sampleRate);
        format.setChannelConfig(QAudioFormat::ChannelConfigStereo);
        format.setSampleFormat(QAudioFormat::Float);
        QEventLoop loop;
        MixStream stream(*self);
        stream.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
        QAudioSink sink(device, format);
        sink.setBufferSize(format.bytesForFrames(bufferedFrames));
        sink.start(&stream);
        loop.exec();
    }));
    output->thread_->start(QThread::TimeCriticalPriority);
    return output;
}
#else
std::unique_ptr<AudioOutput> AudioOutput::open() { return nullptr; }
#endif

AudioOutput::~AudioOutput() {
    if (!thread_) return;
    // It may not have got to its loop yet.
    while (!thread_->wait(5)) thread_->quit();
}

void AudioOutput::play(const Chord& chord) {
    const std::lock_guard lock(mutex_);
    waiting_ = chord;
}

void AudioOutput::setVolumes(Volumes volumes) {
    const std::lock_guard lock(mutex_);
    volumes_ = volumes;
}

void AudioOutput::render(std::span<Vec2> frames) {
    std::unique_lock lock(mutex_);
    const std::optional<Chord> chord = std::exchange(waiting_, std::nullopt);
    mixer_.setVolumes(volumes_);
    lock.unlock();
    if (chord) mixer_.play(*chord);
    mixer_.render(frames);
}

}  // namespace covey
