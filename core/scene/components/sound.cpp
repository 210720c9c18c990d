#include "core/scene/components/sound.h"

#include "core/schema/fields/descriptor_builder.h"

namespace covey {
namespace {

template <class Kind>
void addNote(DescriptorBuilder<Kind>& fields) {
    fields.add(&Kind::note, "note", "Note", "The pitch as a MIDI note number. 60 is middle C.")
        .limits(0, 127)
        .slider(0, 127)
        .headsItem();
}

template <class Kind>
TypeDescriptor withStrike(DescriptorBuilder<Kind>& fields) {
    fields
        .add(&cue::Struck::variation, "variation", "Pitch variation",
             "Adds a random number of semitones in this range, never the same twice running.")
        .limits(-48, 48)
        .slider(-12, 12);
    fields.add(&cue::Struck::seconds, "seconds", "Length", "How long the note is held.")
        .unit("s")
        .limits(0.01, 600)
        .slider(0.05, 4);
    fields.add(&cue::Struck::rest, "rest", "Cooldown", "A member plays the note at most once in this time.")
        .unit("s")
        .limits(0, 600)
        .slider(0, 2);
    return fields.finish();
}

}  // namespace

const TypeDescriptor& Sample::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Sample> fields("sample", "Sample", "A recording, and the notes that play it.",
                                         Effect::Visual);
        fields.add(&Sample::file, "file", "File", "A WAV, FLAC or Ogg file.").names(TextKind::Audio).headsItem();
        fields.add(&Sample::keys, "keys", "Note range", "The lowest and highest notes that use this sample.")
            .limits(0, 127)
            .slider(0, 127);
        fields.add(&Sample::root, "root", "Root note", "The note at which the sample has its recorded pitch.")
            .limits(0, 127)
            .slider(0, 127);
        fields.add(&Sample::loop, "loop", "Loop", "Repeats a part for as long as the note lasts.");
        fields.add(&Sample::loopStart, "loopStart", "Loop start", "Where the repeated part begins.")
            .unit("s")
            .limits(0, 600)
            .slider(0, 2)
            .shownWhen("loop", {true});
        fields.add(&Sample::loopEnd, "loopEnd", "Loop end", "Where the repeated part ends.")
            .unit("s")
            .limits(0, 600)
            .slider(0, 2)
            .noneMeans("End of file")
            .shownWhen("loop", {true});
        fields.add(&Sample::release, "release", "Release", "How long the sound takes to fade after the note ends.")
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
            "onEvent", "On event", "Plays when its member has an event. A sound on no member plays for anyone's.",
            Effect::Visual);
        fields.takeNames(Names::Properties);
        fields.titleBy({"event"});
        fields
            .add(&OnEvent::event, "event", "Event",
                 "An event that an action sends, or a built-in one such as spawn or launch.")
            .names(TextKind::Event);
        addNote(fields);
        fields
            .add(&OnEvent::velocity, "velocity", "Velocity",
                 "How hard the note is played. A launch picks from this range by its strength, and other events at "
                 "random.")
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
        fields
            .add(&OnContact::material, "material", "Sound material",
                 "Only hits on obstacles with this sound material play the note.")
            .noneMeans("Any");
        addNote(fields);
        fields
            .add(&OnContact::impulse, "impulse", "Impact range",
                 "Hits weaker than the low end are silent, and hits above the high end get no louder.")
            .limits(0)
            .slider(0, 40);
        fields
            .add(&OnContact::velocity, "velocity", "Velocity",
                 "How hard the note is played at each end of the impact range.")
            .limits(1, 127)
            .slider(1, 127);
        return withStrike(fields);
    }();
    return descriptor;
}

const TypeDescriptor& cue::Held::descriptor() {
    static const TypeDescriptor descriptor = [] {
        auto fields = DescriptorBuilder<Held>::kind(
            "held", "Sustained", "Sounds for as long as something lasts, such as a buzz or a creak.", Effect::Visual);
        fields.takeNames(Names::Properties);
        fields.choice(&Held::during, "during", "Plays",
                      "When the note sounds: always, in one state, or while a slingshot is pulled.",
                      {{"always", "Always"}, {"state", "In a state"}, {"pulled", "While pulled"}});
        fields.add(&Held::state, "state", "State", "The note sounds while its member is in this state.")
            .names(TextKind::AnyonesState)
            .noneMeans("None")
            .shownWhen("during", {"state"});
        addNote(fields);
        fields.add(&Held::velocity, "velocity", "Velocity", "How hard the note is played.")
            .limits(1, 127)
            .slider(1, 127);
        return fields.finish();
    }();
    return descriptor;
}

const TypeDescriptor& Modulator::descriptor() {
    static const TypeDescriptor descriptor = [] {
        DescriptorBuilder<Modulator> fields("modulator", "Modulator",
                                            "Changes the pitch or loudness of notes as they sound.", Effect::Visual);
        fields
            .choice(&Modulator::source, "source", "Source",
                    "The value that drives the change. Flock speed is the members' mean. Flock density is members per "
                    "m³, or per m² on a plane.",
                    {{"speed", "Speed"},
                     {"distance", "Distance"},
                     {"stretch", "Slingshot pull"},
                     {"value", "Counter or fact"},
                     {"flockSpeed", "Flock speed"},
                     {"flockDensity", "Flock density"}})
            .headsItem();
        fields.add(&Modulator::target, "target", "Target", "The distance is measured to this target.")
            .names(TextKind::Target)
            .noneMeans("The camera")
            .shownWhen("source", {"distance"});
        fields
            .add(&Modulator::flock, "flock", "Flock",
                 "The flock that is measured. If empty, it is the one that carries this sound.")
            .names(TextKind::Target)
            .noneMeans("This flock")
            .shownWhen("source", {"flockSpeed", "flockDensity"});
        fields.add(&Modulator::name, "name", "Variable", "The counter, fact or property to read.")
            .names(TextKind::Value)
            .noneMeans("None")
            .shownWhen("source", {"value"});
        fields.add(&Modulator::range, "range", "Source range", "The source's values at the two ends of the curve.")
            .slider(0, 20);
        fields.choice(
            &Modulator::drives, "drives", "Drives",
            "Pitch bends run from -1 to 1, and add up. Loudness (MIDI expression) runs from 0 to 1, and multiplies.",
            {{"bend", "Pitch bend"}, {"expression", "Loudness"}});
        fields.add(&Modulator::curve, "curve", "Curve", "Maps the source range to the pitch bend or loudness.")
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
        fields.add(&Sound::bank, "bank", "SoundFont", "The file that holds the presets.")
            .names(TextKind::Bank)
            .noneMeans("General MIDI")
            .shownWhen("instrument", {"preset"});
        fields.add(&Sound::preset, "preset", "Preset", "The name of an instrument in the SoundFont.")
            .names(TextKind::Preset)
            .shownWhen("instrument", {"preset"});
        fields.list(&Sound::samples, "samples", "Samples", "A note plays every sample whose range includes it.")
            .itemName("sample")
            .shownWhen("instrument", {"samples"});
        fields
            .add(&Sound::volume, "volume", "Volume",
                 "Sets the loudness. It is squared, so 0.5 is a quarter of the amplitude.")
            .limits(0, 4)
            .slider(0, 2);
        fields
            .add(&Sound::distance, "distance", "Falloff",
                 "Between these distances from the camera, the sound halves with each doubling of distance.")
            .unit("m")
            .limits(0.01)
            .slider(1, 100);
        fields.add(&Sound::bendRange, "bendRange", "Pitch bend range", "How many semitones a full pitch bend is.")
            .limits(0, 48)
            .slider(0, 24);
        fields
            .list(&Sound::notes, "notes", "Notes", "Which notes play, and when. A state's actions can play notes too.")
            .itemName("note");
        fields.list(&Sound::modulators, "modulators", "Modulators", "These change the pitch or loudness of the notes.")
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
        fields
            .add(&Music::volume, "volume", "Volume",
                 "Sets the loudness. It is squared, so 0.5 is a quarter of the amplitude.")
            .limits(0, 4)
            .slider(0, 1);
        fields.add(&Music::loop, "loop", "Loop", "Begins again at its end.");
        fields.add(&Music::fadeIn, "fadeIn", "Fade in", "How long the music takes to fade in from time 0.")
            .unit("s")
            .limits(0, 1e4)
            .slider(0, 5);
        fields
            .add(&Music::fadeOut, "fadeOut", "Fade out",
                 "How long the music takes to fade out before the scene ends. Interactive scenes have no end.")
            .unit("s")
            .limits(0, 1e4)
            .slider(0, 5);
        return fields.finish();
    }();
    return descriptor;
}

}  // namespace covey
