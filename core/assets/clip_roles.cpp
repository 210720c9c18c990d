#include "core/assets/clip_roles.h"

#include <algorithm>
#include <array>

namespace covey {
namespace {

bool isCapital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool isSmallLetter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Something that is done once, or a pose, which would look wrong in an endless loop.
bool isSingleAct(std::span<const std::string> words) {
    constexpr std::array stems{"attack", "death", "dead",  "dying", "hurt",  "damage", "shoot", "melee",  "punch",
                               "kick",   "bite",  "slash", "stab",  "throw", "spell",  "block", "dodge",  "jump",
                               "fall",   "react", "kill",  "fight", "emote", "crouch", "sleep", "takeoff"};
    const auto hasStem = [&](const std::string& word) {
        return std::ranges::any_of(stems, [&](const char* stem) { return word.starts_with(stem); });
    };
    return std::ranges::any_of(words, hasStem) ||
           hasAnyWord(words, {"die", "dies", "hit", "sit", "sitting", "lie", "pose", "tpose", "static", "bind", "start",
                              "stop", "end", "land", "landing", "to", "up"});
}

/// A variant, which gets a role only if no plainer clip does.
bool isVariant(std::span<const std::string> words) {
    return hasAnyWord(words, {"back", "backward", "backwards", "left", "right", "strafe", "turn", "carry", "hold"});
}

}  // namespace

std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    char last = ' ';
    for (const char letter : name) {
        if (isCapital(letter) || isSmallLetter(letter)) {
            if (!isCapital(last) && (!isSmallLetter(last) || isCapital(letter))) words.emplace_back();
            words.back() += isCapital(letter) ? char(letter - 'A' + 'a') : letter;
        }
        last = letter;
    }
    return words;
}

bool hasAnyWord(std::span<const std::string> words, std::initializer_list<std::string_view> wanted) {
    return std::ranges::find_first_of(words, wanted) != words.end();
}

ClipRoles ClipRoles::of(std::span<const std::string> names) {
    // An FBX file puts the armature's name and a bar before the clip's own. Without a bar, npos + 1 is 0.
    std::vector<std::vector<std::string>> words;
    for (const std::string_view name : names) words.push_back(wordsOf(name.substr(name.find('|') + 1)));
    std::vector<bool> isOpen(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) isOpen[at] = !names[at].empty() && !isSingleAct(words[at]);

    // Of those that have such a word, the one that has the least else to its name.
    const auto plainest = [&](std::initializer_list<std::string_view> wanted) {
        const auto rankOf = [&](std::size_t at) { return std::pair(isVariant(words[at]), words[at].size()); };
        std::optional<std::size_t> best;
        for (std::size_t at = 0; at < names.size(); ++at) {
            if (!isOpen[at] || !hasAnyWord(words[at], wanted)) continue;
            isOpen[at] = false;
            if (!best || rankOf(at) < rankOf(*best)) best = at;
        }
        return best;
    };
    // "Flying_Idle" flies, so the order counts.
    ClipRoles roles;
    roles.glide = plainest({"glide", "gliding", "soar", "soaring"});
    roles.fly = plainest({"fly", "flying", "flight", "flap", "flapping", "hover"});
    if (!roles.fly) std::swap(roles.fly, roles.glide);
    roles.swim = plainest({"swim", "swimming"});
    roles.run = plainest({"run", "running", "sprint", "sprinting", "gallop", "jog", "jogging", "runcycle"});
    roles.walk = plainest({"walk", "walking", "walkcycle", "trot", "crawl", "crawling", "march", "slither"});
    roles.idle = plainest({"idle", "idling", "stand", "standing", "breathe", "breathing", "perch", "survey"});
    if (const auto open = std::ranges::find(isOpen, true); open != isOpen.end())
        roles.other = std::size_t(open - isOpen.begin());
    return roles;
}

}  // namespace covey
