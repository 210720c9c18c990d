#include "app/export/pack/web_converter.h"

#include <QDir>

#include <fmt/format.h>

#include "app/files/images/image_codec.h"
#include "app/files/images/images.h"
#include "app/files/images/panorama.h"
#include "app/files/whole_file.h"
#include "core/assets/model.h"
#include "core/audio/recorded_notes.h"
#include "core/scene/rewrite_texts.h"
#include "core/scene/scene_index.h"
#include "core/schema/fields/sprite_names.h"
#include "core/schema/records/record_reader.h"

namespace covey {
namespace {

/// In pixels across. It is a few megabytes to fetch, and any phone's GPU takes it.
constexpr int largestWebPanorama = 2048;
/// Stands for as long as any note can be held.
constexpr float endlessNote = 600;

std::optional<Problem> writeBytes(const QString& path, std::string_view bytes) {
    WholeFile file(path);
    file.write(bytes);
    return file.commit();
}

std::optional<Problem> writeRecording(const QString& path, const Audio& audio) {
    WholeFile file(path);
    return file.descriptor() >= 0 && !writeFlac(audio, file.descriptor()) ? lastWriteFailure() : file.commit();
}

/// Calls `visit` with each item of this type, at any depth.
void forEachItemOfType(const Value& value, std::string_view type, const std::function<void(const Value&)>& visit) {
    if (value["type"].text() == type) visit(value);
    for (const Value& item : value.items()) forEachItemOfType(item, type, visit);
    for (const Value::Member& member : value.members()) forEachItemOfType(member.value, type, visit);
}

/// The keys that an instrument is asked for, each with the most seconds for which it is held.
struct KeyLengths {
    void add(int key, float seconds) {
        float& longest = lengths[std::clamp(key, 0, 127)];
        longest = std::max(longest, seconds);
    }
    /// A note that is "$name" can be any. Those between the ones that are recorded are played higher or lower.
    void addAction(const Value& action) {
        const Value& note = action["note"];
        const Value& seconds = action["seconds"];
        const float written = seconds.isNumber() ? float(seconds.number()) : 1;
        const float held = seconds.isText() ? endlessNote : written;
        if (!note.isText()) add(note.isNull() ? 60 : int(note.number()), held);
        for (int key = 24; note.isText() && key <= 108; key += 4) add(key, held);
    }
    void addCue(const cue::Held& held) { add(held.note, endlessNote); }
    void addCue(const cue::Struck& struck) {
        for (auto step = std::lround(struck.variation.least); step <= std::lround(struck.variation.most); ++step)
            add(struck.note + int(step), struck.seconds);
    }

    std::map<int, float> lengths;
};

}  // namespace

Scene WebConverter::converted(const Scene& scene) {
    Scene plain = withNotesRecorded(scene);
    // The picture behind a camera is only for the editor, and may not be meant for the public.
    for (Entity& entity : plain.entities) {
        Value json = entity.json();
        for (const auto& [component, field] : {std::pair{"camera", "background"}, {"sound", "bank"}})
            if (json["components"][component].find(field)) json.edit("components").edit(component).erase(field);
        entity = Entity(std::move(json));
    }
    return withTextsRewritten(plain, [&](TextKind kind, const std::string& text) {
        isCancelled = isCancelled || !goesOn(*progress_, 0);
        const bool isFile = namesFile(kind) || (kind == TextKind::Sprite && !isBuiltInSprite(text));
        return isFile && !isCancelled && QFileInfo(QString::fromStdString(text)).isFile() ? convertedFile(kind, text)
                                                                                          : text;
    });
}

Scene WebConverter::withNotesRecorded(const Scene& scene) {
    const SceneIndex index(scene);
    std::map<std::string, KeyLengths> asked;
    for (const Entity& entity : scene.entities)
        forEachItemOfType(index.components(entity)["stateMachine"], "playNote", [&](const Value& action) {
            asked[action["sound"].text().empty() ? entity.id() : action["sound"].text()].addAction(action);
        });

    Scene recorded = scene;
    for (std::size_t at = 0; at < scene.entities.size() && !isCancelled; ++at) {
        const Entity& entity = scene.entities[at];
        const Value written = index.components(entity)["sound"];
        if (!written.isObject()) continue;
        Problems reported;
        const auto sound = RecordReader({}, reported).read<Sound>(written);
        if (sound.instrument != Sound::Instrument::Preset) continue;
        KeyLengths& keys = asked[entity.id()];
        for (const Cue& cue : sound.notes) std::visit([&](const auto& kind) { keys.addCue(kind); }, cue);
        Value json = entity.json();
        Value& own = json.edit("components").edit("sound");
        own.edit("instrument") = "samples";
        own.edit("samples") = recordedSamples(sound, keys.lengths);
        recorded.entities[at] = Entity(std::move(json));
    }
    return recorded;
}

Value WebConverter::recordedSamples(const Sound& sound, const std::map<int, float>& lengths) {
    Value::Array samples;
    for (auto key = lengths.begin(); key != lengths.end() && !isCancelled; ++key) {
        const std::string origin = fmt::format("{} {} {} {}", sound.bank, sound.preset, key->first, key->second);
        const auto [known, isNew] = samples_.try_emplace(origin);
        if (const auto note = isNew ? recordNote(*assets_, sound, key->first, key->second) : std::nullopt) {
            const QString name =
                QString("note-%1-%2.flac").arg(QString::fromStdString(digestOf(origin)).left(8)).arg(key->first);
            known->second = Value::Object{
                {"file", make(origin, name, [&](const QString& path) { return writeRecording(path, note->audio); })},
                {"root", key->first},
                {"loop", note->sample.loop},
                {"loopStart", note->sample.loopStart},
                {"release", note->sample.release}};
        }
        isCancelled = !goesOn(*progress_, 0);
        if (known->second.isNull()) continue;
        // Each plays the keys that are nearest to it, so that one which a key or a page asks for later still sounds.
        const int lowest = key == lengths.begin() ? 0 : (std::prev(key)->first + key->first) / 2 + 1;
        const int highest = std::next(key) == lengths.end() ? 127 : (key->first + std::next(key)->first) / 2;
        samples.emplace_back(known->second).edit("keys") = Value::Array{lowest, highest};
    }
    return samples;
}

std::string WebConverter::convertedFile(TextKind kind, const std::string& path) {
    const QFileInfo file(QString::fromStdString(path));
    if (origins.contains(file.filePath())) return path;
    // One image may be both a sky and a sprite.
    const std::string origin = (kind == TextKind::Environment ? "the sky " : "") + path;
    if (const auto known = madeFrom_.find(origin); known != madeFrom_.end()) return known->second;
    const auto isOneOf = [&](const QStringList& suffixes) {
        return suffixes.contains(file.suffix(), Qt::CaseInsensitive);
    };
    // One that cannot be read has had its warning, and goes as it is.
    const auto replacedBy = [&](const Result<std::string>& bytes, const char* suffix) {
        if (!bytes || bytes->empty()) return path;
        return make(origin, file.completeBaseName() + suffix,
                    [&](const QString& to) { return writeBytes(to, *bytes); });
    };

    if (kind == TextKind::Model) {
        AssetReader disk;
        return madeFrom_[origin] = replacedBy(withoutDraco(path, disk), ".glb");
    }
    if (kind == TextKind::Environment) {
        const Result<std::string> bytes = readBytes(path, mostPanoramaBytes);
        return replacedBy(bytes ? reencodedAsRadiance(*bytes, decodeLight, largestWebPanorama) : bytes, ".hdr");
    }
    if ((kind == TextKind::Sprite || kind == TextKind::Image) && !isOneOf({"png", "jpg", "jpeg", "webp"}))
        if (const Result<QImage> image = spriteImage(*assets_, path))
            return make(origin, file.completeBaseName() + ".png",
                        [&](const QString& to) { return savePng(*image, to, true); });
    if (kind == TextKind::Audio && !isOneOf({"mp3", "ogg"}))
        if (const Loaded<Audio> audio = audioFile(*assets_, path))
            return make(origin, file.completeBaseName() + ".flac",
                        [&](const QString& to) { return writeRecording(to, **audio); });
    return path;
}

std::string WebConverter::make(const std::string& origin, const QString& name,
                               const std::function<std::optional<Problem>(const QString& path)>& write) {
    const auto [known, isNew] = madeFrom_.try_emplace(origin);
    if (!isNew) return known->second;
    // Each has a folder of its own, since two may have one name.
    const QString folder = room_->pathOf(QString::number(origins.size()));
    QDir().mkpath(folder);
    const QString path = folder + '/' + name;
    if (const std::optional<Problem> failure = write(path)) problems.push_back(*failure);
    origins[path] = origin;
    return known->second = path.toStdString();
}

}  // namespace covey
