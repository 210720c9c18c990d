// Decides which notes sound. Each tick's events and held cues are candidates, and the loudest at the listener get the
// limited voices. It reads a run and never changes one.

#include "core/audio/voice_allocator.h"

#include <algorithm>

#include "core/base/hash.h"
#include "core/base/random.h"
#include "core/sim/frame.h"

namespace covey {
namespace {

/// More at once would only be louder, and leave the mixer no room to fade out those that they replace.
constexpr std::size_t mostStartsInATick = 12;

/// Seconds for which a note rings on after its key is up. A bank's preset does not tell its own.
double ringSecondsOf(const Note& note) {
    float seconds = 3;
    if (note.sound && note.sound->instrument == Sound::Instrument::Samples)
        for (const Sample& sample : note.sound->samples) seconds = std::max(seconds, sample.release);
    return seconds;
}

float shareOf(Range range, float value) {
    if (range.most <= range.least) return value >= range.most ? 1 : 0;
    return std::clamp((value - range.least) / (range.most - range.least), 0.F, 1.F);
}

float gainAt(const Sound& sound, Vec3 offset) {
    return sound.volume * sound.volume * sound.distance.least /
           std::clamp(glm::length(offset), sound.distance.least, sound.distance.most);
}

float powerOf(int velocity) { return float(velocity * velocity) / (127 * 127); }

float distanceToTarget(const World& world, const ResolvedEntity& asker, const std::string& target, Vec3 from,
                       std::optional<std::uint32_t> member) {
    const Frame frame(world);
    float least = everywhere;
    for (const EntityIndex named : world.scene().named(asker, target)) {
        const std::optional<MemberView> members = frame.membersOf(named);
        if (!members) least = std::min(least, glm::distance(from, frame.place(frame.entity(named).attachment).origin));
        for (std::size_t slot = 0; members && slot < members->count(); ++slot)
            if (named != asker.attachment.carrier || members->indexes()[slot] != member)
                least = std::min(least, glm::distance(from, members->pose(slot).origin));
    }
    return least;
}

/// What a sound rides on: one member, or nothing.
struct Carrier {
    std::optional<MemberView> members;
    std::size_t slot = 0;
    std::optional<MemberView> mind;  ///< The one without a body whose state it goes by, if it rides on nothing.

    static Carrier under(const World& world, const ResolvedEntity& entity) {
        const Frame frame(world);
        return {frame.membersUnder(entity.attachment), 0, entity.mind ? frame.mindOf(*entity.mind) : std::nullopt};
    }

    Vec3 place(const Attachment& attachment) const {
        return members ? members->pose(slot).point(attachment.local.origin) : attachment.local.origin;
    }
    std::optional<float> stretch() const { return members ? members->slingStretch(slot) : std::nullopt; }
    float speed(const Attachment& attachment, float dt) const {
        return glm::length(
            members ? members->velocity(slot)
                    : (attachment.local.origin - attachment.localBefore.value_or(attachment.local).origin) / dt);
    }
    bool holds(const cue::Held& held) const {
        if (held.during == cue::Held::While::Pulled) return stretch().has_value();
        const std::optional<MemberView>& deciding = members ? members : mind;
        const std::optional<MemberView::StateEntry> entry =
            deciding && slot < deciding->count() ? deciding->state(slot) : std::nullopt;
        return held.during == cue::Held::While::Always || (entry && entry->id == held.state);
    }
};

bool isOfMaterial(const ResolvedScene& scene, std::string_view obstacle, const std::string& material) {
    const std::optional<EntityIndex> index = material.empty() ? std::nullopt : scene.find(obstacle);
    return material.empty() || (index && scene.entities[*index]->obstacle.value_or(Obstacle{}).material == material);
}

}  // namespace

ActiveVoices VoiceAllocator::listen(const World& world, const AffineTransform& ear) {
    world_ = &world;
    ear_ = ear;
    sounds_.clear();
    measures_.clear();
    if (scene_.get() != &world.scene()) {
        scene_ = world.parameters().sharedScene();
        audible_.clear();
        const std::vector<bool> passes = only_.passesIn(*scene_);
        for (EntityIndex entity = 0; entity < scene_->entities.size(); ++entity)
            if (passes[entity] && scene_->entities[entity].isAudible()) audible_.push_back(entity);
    }
    const double now = world.time();
    std::erase_if(voices_, [&](const Voice& voice) { return now > voice.end + ringSecondsOf(voice.note); });
    std::erase_if(restsUntil_, [&](const auto& rest) { return rest.second <= now; });
    for (Voice& voice : voices_) follow(voice);

    candidates_.clear();
    for (const EntityIndex entity : audible_) {
        const std::optional<Sound>& sound = world.parameters().entity(entity)->sound;
        if (!sound) continue;
        offerHeld(entity, *sound);
        for (const Event& event : world.events()) offerStruck(entity, *sound, event);
    }
    startLoudest();

    // Music begins again with each round of a loop.
    if (world.roundTick() == 0 && world.tick() > 0) ++run_;
    ActiveVoices activeVoices{run_, world.roundTime(), {}, music()};
    for (const Voice& voice : voices_) activeVoices.notes.push_back(voice.note);
    return activeVoices;
}

void VoiceAllocator::restart() {
    ++run_;
    voices_.clear();
    restsUntil_.clear();
    lastKeys_.clear();
}

std::shared_ptr<const Sound> VoiceAllocator::frozenSound(EntityIndex entity) {
    const auto [known, isNew] = sounds_.try_emplace(entity);
    if (!isNew) return known->second;
    const std::shared_ptr<const Components> components = world_->parameters().frozenComponents(entity);
    if (const std::optional<Sound>& sound = components->sound) known->second = {components, &*sound};
    return known->second;
}

void VoiceAllocator::follow(Voice& voice) {
    const std::optional<EntityIndex> index = scene_->find(voice.entity);
    const ResolvedEntity* entity = index ? &world_->parameters().entity(*index) : nullptr;
    Note& note = voice.note;
    const std::shared_ptr<const Sound> sound = index ? frozenSound(*index) : nullptr;
    if (sound) note.sound = sound;
    Carrier carrier = entity ? Carrier::under(*world_, *entity) : Carrier{};
    const std::optional<std::size_t> slot =
        carrier.members && voice.member ? carrier.members->slotOf(*voice.member) : std::nullopt;
    carrier.slot = slot.value_or(0);
    const bool isThere = sound && (slot || !carrier.members);
    if (isThere && (slot || voice.heldBy)) voice.position = carrier.place(entity->attachment);

    if (voice.heldBy && !note.isReleased) {
        const auto* held = *voice.heldBy < note.sound->notes.size()
                               ? std::get_if<cue::Held>(&note.sound->notes[*voice.heldBy])
                               : nullptr;
        note.isReleased = !isThere || !held || held->note != note.key || !carrier.holds(*held);
        voice.end = world_->time();
    }
    const Vec3 offset = voice.position - ear_.origin;
    const float side = std::clamp(glm::dot(unitOr(offset, Vec3(0)), unitOr(ear_.x, Vec3(0))), -1.F, 1.F);
    note.gain = glm::sqrt(Vec2(1 - side, 1 + side) / 2.F) * gainAt(*note.sound, offset);
    if (isThere && !note.isReleased)
        modulate(voice, index.value_or(0), carrier.slot,
                 carrier.speed(entity->attachment, float(1 / scene_->settings.tickRate)),
                 carrier.stretch().value_or(-1));
}

const FlockMeasures& VoiceAllocator::measuresOf(const ResolvedEntity& owner, const std::string& flock) {
    std::vector<EntityIndex> entities = flock.empty() ? std::vector<EntityIndex>() : scene_->named(owner, flock);
    if (flock.empty() && owner.attachment.carrier) entities.push_back(*owner.attachment.carrier);
    return measures_.try_emplace(entities, Frame(*world_), entities).first->second;
}

void VoiceAllocator::modulate(Voice& voice, EntityIndex entity, std::size_t slot, float speed, float stretch) {
    Note& note = voice.note;
    note.bend = 0;
    note.expression = 1;
    for (const Modulator& modulator : note.sound->modulators) {
        float value = modulator.source == Modulator::Source::Speed ? speed : stretch;
        if (modulator.source == Modulator::Source::Distance)
            value = modulator.target.empty() ? glm::distance(voice.position, ear_.origin)
                                             : distanceToTarget(*world_, world_->parameters().entity(entity),
                                                                modulator.target, voice.position, voice.member);
        if (modulator.source == Modulator::Source::Value)
            value = float(NamedValueView(Frame(*world_), entity, modulator.name).at(slot));
        if (modulator.source == Modulator::Source::FlockSpeed)
            value = measuresOf(scene_->entities[entity], modulator.flock).speed;
        if (modulator.source == Modulator::Source::FlockDensity)
            value = measuresOf(scene_->entities[entity], modulator.flock).density;
        const float amount = modulator.curve.at(shareOf(modulator.range, value));
        if (modulator.drives == Modulator::Drives::Bend)
            note.bend = std::clamp(note.bend + amount, -1.F, 1.F);
        else
            note.expression *= std::max(amount, 0.F);
    }
}

float VoiceAllocator::loudnessOf(const Voice& voice) const {
    const bool isSteady = voice.heldBy && !voice.note.isReleased;
    // A held note keeps its voice against one that is only a little louder, or the two would take turns.
    const float standing = isSteady ? 1.5F : 1 / float(1 + 4 * (world_->time() - voice.start));
    return glm::length(voice.note.gain) * powerOf(voice.note.velocity) * standing;
}

void VoiceAllocator::offer(Candidate candidate) {
    const std::optional<Sound>& sound = world_->parameters().entity(candidate.entity)->sound;
    candidate.loudness = sound ? gainAt(*sound, candidate.position - ear_.origin) * powerOf(candidate.velocity) : 0;
    if (candidate.loudness > 0) candidates_.push_back(candidate);
}

void VoiceAllocator::offerHeld(EntityIndex entity, const Sound& sound) {
    const ResolvedEntity& owner = world_->parameters().entity(entity);
    Carrier carrier = Carrier::under(*world_, owner);
    for (std::size_t position = 0; position < sound.notes.size(); ++position) {
        const auto* held = std::get_if<cue::Held>(&sound.notes[position]);
        if (!held) continue;
        std::vector<std::optional<std::uint32_t>> sounding;
        for (const Voice& voice : voices_)
            if (voice.heldBy == position && !voice.note.isReleased && voice.entity == owner.id)
                sounding.push_back(voice.member);
        for (carrier.slot = 0; carrier.slot < (carrier.members ? carrier.members->count() : 1); ++carrier.slot) {
            const auto member =
                carrier.members ? std::optional(carrier.members->indexes()[carrier.slot]) : std::nullopt;
            if (carrier.holds(*held) && std::ranges::find(sounding, member) == sounding.end())
                offer({entity, member, position, carrier.place(owner.attachment), held->note, held->velocity});
        }
    }
}

void VoiceAllocator::offerStruck(EntityIndex entity, const Sound& sound, const Event& event) {
    const ResolvedEntity& owner = world_->parameters().entity(entity);
    const bool isOwn = owner.attachment.carrier == event.member.entity;
    const bool namesOwner = event.detail == owner.id;
    if (!isOwn && !namesOwner && owner.attachment.carrier) return;
    Candidate candidate{entity, isOwn ? std::optional(event.member.index) : std::nullopt, std::nullopt, event.position};
    if (event.note && namesOwner)
        offer({entity, candidate.member, std::nullopt, event.position, event.note->key, event.note->velocity,
               event.note->seconds});

    Random random = Random(scene_->seedOf(owner), owner.seedId, "notes").of(world_->roundTick()).of(event.member.index);
    for (std::size_t position = 0; position < sound.notes.size(); ++position) {
        if (const auto* sent = std::get_if<cue::OnEvent>(&sound.notes[position]); sent && sent->event == event.name) {
            candidate.position = isOwn ? event.position : Frame(*world_).place(owner.attachment).origin;
            candidate.velocity = int(sent->velocity.at(event.strength.value_or(random.unit())));
            strike(candidate, *sent, position, random);
        }
        const auto* hit = event.name == "contact" && (isOwn || namesOwner)
                              ? std::get_if<cue::OnContact>(&sound.notes[position])
                              : nullptr;
        if (hit && event.impulse >= hit->impulse.least && isOfMaterial(*scene_, event.detail, hit->material)) {
            candidate.position = event.position;
            candidate.velocity = int(hit->velocity.at(std::sqrt(shareOf(hit->impulse, event.impulse.value_or(0)))));
            strike(candidate, *hit, position, random);
        }
    }
}

void VoiceAllocator::strike(Candidate candidate, const cue::Struck& cue, std::size_t position, Random random) {
    const std::uint64_t cueKey = Hash().addText(world_->parameters().entity(candidate.entity).id).add(position).value();
    const std::uint64_t memberKey = Hash().add(cueKey).add(candidate.member.value_or(0)).value();
    if (cue.rest > 0 && !restsUntil_.try_emplace(memberKey, world_->time() + cue.rest).second) return;

    const int lowest = cue.note + int(std::lround(cue.variation.least));
    const int keys = cue.note + int(std::lround(cue.variation.most)) - lowest + 1;
    // A step of 1 to keys - 1 from the last, round and round, is never the same twice running.
    int& last = lastKeys_.try_emplace(cueKey, int(random.bits() % 1024)).first->second;
    last = keys > 1 ? (last + 1 + int(random.bits() % unsigned(keys - 1))) % keys : 0;
    candidate.key = std::clamp(lowest + last, 0, 127);
    candidate.seconds = cue.seconds;
    offer(candidate);
}

void VoiceAllocator::startLoudest() {
    const auto last = candidates_.begin() + std::ptrdiff_t(std::min(candidates_.size(), mostStartsInATick));
    std::ranges::partial_sort(candidates_, last, std::greater<>(), &Candidate::loudness);
    for (const Candidate& candidate : std::span(candidates_.begin(), last)) {
        if (voices_.size() == voiceLimit) {
            const auto weakest =
                std::ranges::min_element(voices_, {}, [&](const Voice& voice) { return loudnessOf(voice); });
            if (loudnessOf(*weakest) >= candidate.loudness) return;
            voices_.erase(weakest);
        }
        const Note note{++serial_, nullptr, candidate.key, candidate.velocity, candidate.seconds};
        voices_.push_back({note, world_->parameters().entity(candidate.entity).id, candidate.member, candidate.heldBy,
                           candidate.position, world_->time(), world_->time() + candidate.seconds});
        follow(voices_.back());
    }
}

std::vector<MusicPart> VoiceAllocator::music() const {
    const ResolvedScene& scene = *scene_;
    const auto faded = [](double seconds, float fade) {
        return float(fade > 0 ? std::clamp(seconds / fade, 0.0, 1.0) : double(seconds >= 0));
    };
    std::vector<MusicPart> parts;
    for (const EntityIndex entity : audible_) {
        const std::optional<Music>& music = world_->parameters().entity(entity)->music;
        if (!music || music->file.empty()) continue;
        const float ending =
            scene.isInteractive() ? 1 : faded(scene.settings.duration - world_->roundTime(), music->fadeOut);
        const float volume = music->volume * faded(world_->roundTime(), music->fadeIn) * ending;
        parts.push_back({scene.entities[entity].id, music->file, music->loop, volume * volume});
    }
    return parts;
}

ActiveVoices audition(const std::shared_ptr<const Sound>& sound, std::size_t cue, std::uint64_t serial) {
    const int key =
        cue < sound->notes.size() ? std::visit([](const auto& kind) { return kind.note; }, sound->notes[cue]) : 60;
    return {.notes = {{serial, sound, key, 110, 1, false, Vec2(std::sqrt(0.5F) * sound->volume * sound->volume)}}};
}

}  // namespace covey
