#include "core/scene/components/sound.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

template <class Kind>
void addNote(DescriptorBuilder<Kind>& fields) {
    fields.add(&Kind::note, "note", "Note", "As MIDI counts keys: 60 is middle C.")
        .limits(0, 127)
        .slider(0, 127)
        .headsItem();
}

template <class Kind>
TypeDescriptor withStrike(DescriptorBuilder<Kind>& fields) {
    fields
        .add(&cue::Struck::variation, "variation", "Variation",
             "Keys that are added at random, and never the same twice running.")
        .limits(-48, 48)
        .slider(-12, 12);
    fields.add(&cue::Struck::seconds, "seconds", "Length", "How long the key stays down.")
        .unit("s")
        .limits(0.01, 600)
        .slider(0.05, 4);
    fields.add(&cue::Struck::rest, "rest", "Rest", "A member plays it at most once in this time.")
        .unit("s")
        .limits(0, 600)
        .slider(0, 2);
    return fields.finish();
}

}  // namespace

const TypeDescriptor& Sample::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Sample> fields("sample", "Sample", "A recording, and the keys that play it.", Effect::Visual);
        fields.add(&Sample::file, "file", "File", "A WAV, FLAC or Ogg file.").names(TextKind::Audio).headsItem();
        fields.add(&Sample::keys, "keys", "Keys", "The lowest and highest notes that play it.")
            .limits(0, 127)
            .slider(0, 127);
        fields.add(&Sample::root, "root", "Root note", "The note that plays it as it was recorded.")
            .limits(0, 127)
            .slider(0, 127);
        fields.add(&Sample::loop, "loop", "Loop", "Repeats a part for as long as the note lasts.");
        fields.add(&Sample::loopStart, "loopStart", "Loop start", "Where that part begins.")
            .unit("s")
            .limits(0, 600)
            .slider(0, 2)
            .shownWhen("loop", {true});
        fields.add(&Sample::loopEnd, "loopEnd", "Loop end", "Where it ends.")
            .unit("s")
            .limits(0, 600)
            .slider(0, 2)
            .noneMeans("The end")
            .shownWhen("loop", {true});
        fields.add(&Sample::release, "release", "Release", "How long it takes to die away once its key is up.")
            .unit("s")
            .limits(0.01, 60)
            .slider(0.05, 4);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& cue::OnEvent::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<OnEvent>::kind(
            "onEvent", "On event", "Plays at a member's own event or, if the sound rides on none, at anyone's.",
            Effect::Visual);
        fields.takeNames(Names::Properties);
        fields.titleBy({"event"});
        fields.add(&OnEvent::event, "event", "Event", "One that an action sends, or one such as spawn or launch.")
            .names(TextKind::Event);
        addNote(fields);
        fields
            .add(&OnEvent::velocity, "velocity", "Velocity",
                 "How hard it is played: for a launch by its strength, and otherwise at random.")
            .limits(1, 127)
            .slider(1, 127);
        return withStrike(fields);
    }();
    return descriptor;
}

const TypeDescriptor& cue::OnContact::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<OnContact>::kind(
            "onContact", "On contact", "Plays when a member hits an obstacle, or when this entity's obstacle is hit.",
            Effect::Visual);
        fields.takeNames(Names::Properties);
        fields.titleBy({"material"});
        fields.add(&OnContact::material, "material", "Material", "Only obstacles of this material count.")
            .noneMeans("Any");
        addNote(fields);
        fields
            .add(&OnContact::impulse, "impulse", "Impulse",
                 "A hit below the first is silent, and one above the second is no louder.")
            .limits(0)
            .slider(0, 40);
        fields.add(&OnContact::velocity, "velocity", "Velocity", "How hard it is played at those two.")
            .limits(1, 127)
            .slider(1, 127);
        return withStrike(fields);
    }();
    return descriptor;
}

const TypeDescriptor& cue::Held::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Held>::kind(
            "held", "Held", "Sounds for as long as something lasts, such as a buzz or a creak.", Effect::Visual);
        fields.takeNames(Names::Properties);
        fields.choice(&Held::during, "during", "While",
                      "A slingshot is pulled from when it is taken until it is let go.",
                      {{"always", "Always"}, {"state", "In a state"}, {"pulled", "Pulled"}});
        fields.add(&Held::state, "state", "State", "The state of the member that it rides on.")
            .names(TextKind::AnyonesState)
            .noneMeans("None")
            .shownWhen("during", {"state"});
        addNote(fields);
        fields.add(&Held::velocity, "velocity", "Velocity", "How hard it is played.").limits(1, 127).slider(1, 127);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Modulator::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Modulator> fields(
            "modulator", "Modulator", "Lets something about a member change its notes as they sound.", Effect::Visual);
        fields
            .choice(
                &Modulator::source, "source", "Source",
                "Its speed, its distance to a target, how far its slingshot is pulled, a counter or a fact, or a whole "
                "flock's mean speed or density. Density is members in a cubic meter or, on a plane, in a square one.",
                {{"speed", "Speed"},
                 {"distance", "Distance"},
                 {"stretch", "Stretch"},
                 {"value", "Counter or fact"},
                 {"flockSpeed", "Flock's speed"},
                 {"flockDensity", "Flock's density"}})
            .headsItem();
        fields.add(&Modulator::target, "target", "Target", "What the distance is to.")
            .names(TextKind::Target)
            .noneMeans("The camera")
            .shownWhen("source", {"distance"});
        fields.add(&Modulator::flock, "flock", "Flock", "Whose members are measured.")
            .names(TextKind::Target)
            .noneMeans("The one that it is on")
            .shownWhen("source", {"flockSpeed", "flockDensity"});
        fields.add(&Modulator::name, "name", "Name", "The counter, the fact or the property.")
            .names(TextKind::Value)
            .noneMeans("None")
            .shownWhen("source", {"value"});
        fields.add(&Modulator::range, "range", "Range", "The source's values at the two ends of the curve.")
            .slider(0, 20);
        fields.choice(&Modulator::drives, "drives", "Drives",
                      "Bends add up, from -1 to 1. Expressions multiply, from 0 to 1.",
                      {{"bend", "Pitch bend"}, {"expression", "Expression"}});
        fields.add(&Modulator::curve, "curve", "Curve", "The bend or the expression, across the range.")
            .limits(-1, 1)
            .slider(-1, 1);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Sound::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Sound> fields(
            "sound", "Sound", "An instrument that plays where the entity is, or on each member.", Effect::Visual);
        fields.choice(&Sound::instrument, "instrument", "Instrument",
                      "A preset of a SoundFont, or your own recordings.",
                      {{"preset", "Preset"}, {"samples", "Samples"}});
        fields.add(&Sound::bank, "bank", "Bank", "A SoundFont file.")
            .names(TextKind::Bank)
            .noneMeans("General MIDI")
            .shownWhen("instrument", {"preset"});
        fields.add(&Sound::preset, "preset", "Preset", "The name of an instrument in the bank.")
            .names(TextKind::Preset)
            .shownWhen("instrument", {"preset"});
        fields.list(&Sound::samples, "samples", "Samples", "A note plays each whose keys hold it.")
            .itemName("sample")
            .shownWhen("instrument", {"samples"});
        fields.add(&Sound::volume, "volume", "Volume", "It is squared, so 0.5 is a quarter of the amplitude.")
            .limits(0, 4)
            .slider(0, 2);
        fields
            .add(&Sound::distance, "distance", "Falloff",
                 "Between these distances from the camera, it fades as the first over the distance.")
            .unit("m")
            .limits(0.01)
            .slider(1, 100);
        fields.add(&Sound::bendRange, "bendRange", "Bend range", "How many semitones a full pitch bend is.")
            .limits(0, 48)
            .slider(0, 24);
        fields.list(&Sound::notes, "notes", "Notes", "When it plays which note. A state's actions can play it too.")
            .itemName("note");
        fields.list(&Sound::modulators, "modulators", "Modulators", "What bends its notes, and swells them.")
            .itemName("modulator");
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Music::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Music> fields(
            "music", "Music", "A track that plays from time 0, the same wherever the camera is.", Effect::Visual);
        fields.add(&Music::file, "file", "File", "A WAV, FLAC or Ogg file.").names(TextKind::Audio);
        fields.add(&Music::volume, "volume", "Volume", "It is squared, so 0.5 is a quarter of the amplitude.")
            .limits(0, 4)
            .slider(0, 1);
        fields.add(&Music::loop, "loop", "Loop", "Begins again at its end.");
        fields.add(&Music::fadeIn, "fadeIn", "Fade in", "From time 0.").unit("s").limits(0, 1e4).slider(0, 5);
        fields
            .add(&Music::fadeOut, "fadeOut", "Fade out",
                 "Up to the scene's duration, unless the scene is interactive and so has no end.")
            .unit("s")
            .limits(0, 1e4)
            .slider(0, 5);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
