// The names and limits of the numbers in a plain struct. By them a saved game is checked, and is read into a later
// release's struct, which may have more numbers or another order.
//
// A struct lists its members once, and leaves no byte out. The names are in users' files, so they never change:
//
//     void listParts(auto& part) { part("ticks", ticks); part("phase", phase, Phase::Last); }

#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/base/math/aabb.h"

namespace covey {

/// What a number may be, beyond what its type says.
enum class Domain : std::uint8_t {
    Plain,    ///< A float is then finite.
    Endless,  ///< A float that may be infinite.
    Entity,   ///< A position among the scene's entities.
    State,    ///< A position among the states of the flock that has it.
};

/// One number.
struct RecordPart {
    enum class Type : char { Float = 'f', Signed = 'i', Unsigned = 'u' };

    std::string name;  ///< With those of the structs that it is in, as in "corner.value.x".
    Type type = Type::Float;
    std::uint8_t size = 0;  ///< In bytes.
    std::size_t offset = 0;
    Domain domain = Domain::Plain;
    std::uint64_t most = UINT64_MAX;  ///< Of a flag or an enumeration.
};

struct RecordLayout {
    std::vector<RecordPart> parts;
    std::size_t size = 0;
};

/// What `listParts` is given.
class PartLister {
public:
    PartLister(const void* record, RecordLayout& layout) : record_(record), layout_(&layout) {}

    template <class T>
    void operator()(std::string_view name, T& member, Domain domain = Domain::Plain) {
        if constexpr (std::is_enum_v<T>) {
            (*this)(name, member, lastOf(member));
        } else if constexpr (std::is_arithmetic_v<T>) {
            constexpr auto whole = std::is_signed_v<T> ? RecordPart::Type::Signed : RecordPart::Type::Unsigned;
            add(name, &member,
                {{},
                 std::is_floating_point_v<T> ? RecordPart::Type::Float : whole,
                 sizeof(T),
                 0,
                 domain,
                 std::is_same_v<T, bool> ? 1 : UINT64_MAX});
        } else {
            const std::size_t outer = enter(name);
            listMembers(member, domain);
            prefix_.resize(outer);
        }
    }
    /// For a number or an enumeration that runs from 0 to `last`.
    template <class T>
    void operator()(std::string_view name, T& member, std::type_identity_t<T> last) {
        add(name, &member,
            {{},
             RecordPart::Type::Unsigned,
             sizeof(T),
             0,
             Domain::Plain,
             std::uint64_t(std::make_unsigned_t<T>(last))});
    }

private:
    template <class T>
    void listMembers(T& record, Domain domain) {
        if constexpr (requires { record.listParts(*this, domain); })
            record.listParts(*this, domain);
        else
            record.listParts(*this);
    }
    template <glm::length_t Length>
    void listMembers(glm::vec<Length, float>& vector, Domain domain) {
        for (glm::length_t axis = 0; axis < Length; ++axis)
            (*this)(std::string_view("xyzw").substr(std::size_t(axis), 1), vector[axis], domain);
    }
    template <class T, std::size_t Size>
    void listMembers(std::array<T, Size>& items, Domain domain) {
        for (std::size_t at = 0; at < Size; ++at) (*this)(std::to_string(at), items.at(at), domain);
    }
    void listMembers(AffineTransform& placement, Domain domain);
    void listMembers(Aabb& box, Domain domain);

    /// Returns the length that the prefix had.
    std::size_t enter(std::string_view name);
    void add(std::string_view name, const void* member, RecordPart part);

    const void* record_;
    RecordLayout* layout_;
    std::string prefix_;
};

template <class T>
const RecordLayout& layoutOf() {
    static_assert(std::is_trivially_copyable_v<T>);
    static const RecordLayout layout = [] {
        T record{};
        RecordLayout listed;
        PartLister(&record, listed)("", record);
        assert(listed.size == sizeof(T) && "listParts has left a member out, or the struct has padding");
        return listed;
    }();
    return layout;
}

}  // namespace covey
