#include "core/assets/gltf/meshopt.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace covey {
namespace {

using PackedBytes = std::span<const unsigned char>;

/// Past its end it gives zeros, and is then never `isAtEnd`.
class MeshoptStream {
public:
    explicit MeshoptStream(PackedBytes bytes) : bytes_(bytes) {}

    unsigned byte() { return next_++ < bytes_.size() ? bytes_[next_ - 1] : 0U; }
    /// LEB128.
    std::uint32_t varint() {
        std::uint32_t value = 0;
        for (unsigned shift = 0; shift < 35; shift += 7) {
            const unsigned part = byte();
            value |= (part & 127U) << shift;
            if (part < 128) break;
        }
        return value;
    }
    bool isAtEnd() const { return next_ == bytes_.size(); }

private:
    PackedBytes bytes_;
    std::size_t next_ = 0;
};

std::uint32_t unzigzagged(std::uint32_t code) { return (code >> 1U) ^ (0U - (code & 1U)); }

/// Sixteen codes of 0, 2, 4 or 8 bits each. A short one with all its bits set stands for a whole byte that follows.
std::array<unsigned, 16> byteGroup(MeshoptStream& stream, unsigned mode) {
    std::array<unsigned, 16> codes{};
    if (mode == 0) return codes;
    const unsigned bits = 1U << mode;
    const unsigned full = (1U << bits) - 1;
    unsigned byte = 0;
    for (unsigned at = 0; at < codes.size(); ++at) {
        if (at * bits % 8 == 0) byte = stream.byte();
        codes.at(at) = byte >> (8 - bits - at * bits % 8) & full;
    }
    for (unsigned& code : codes)
        if (bits < 8 && code == full) code = stream.byte();
    return codes;
}

/// Block by block, each byte of an element is a run of differences from the element before.
bool decodeAttributes(PackedBytes packed, std::size_t stride, std::span<unsigned char> out) {
    const std::size_t tail = std::max<std::size_t>(stride, 32);
    if (packed.size() < 1 + tail || packed[0] != 0xa0) return false;
    MeshoptStream stream(packed.subspan(1, packed.size() - 1 - tail));
    std::vector<unsigned char> previous(packed.end() - std::ptrdiff_t(stride), packed.end());
    const std::size_t count = out.size() / stride;
    const std::size_t block = std::min<std::size_t>(8192 / stride / 16 * 16, 256);
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t size = std::min(block, count - first);
        for (std::size_t byte = 0; byte < stride; ++byte) {
            std::uint32_t modes = 0;
            for (unsigned part = 0; std::size_t{part} * 64 < size; ++part) modes |= stream.byte() << (8 * part);
            std::array<unsigned, 16> codes{};
            for (std::size_t at = 0; at < size; ++at) {
                if (at % 16 == 0) codes = byteGroup(stream, modes >> (at / 8) & 3U);
                previous[byte] = static_cast<unsigned char>(previous[byte] + unzigzagged(codes.at(at % 16)));
                out[(first + at) * stride + byte] = previous[byte];
            }
        }
    }
    return stream.isAtEnd();
}

/// The last sixteen of something.
template <class T>
class Recent {
public:
    void add(T item) { items_.at(++newest_ % 16) = item; }
    /// 0 is the newest.
    T operator[](unsigned age) const { return items_.at((newest_ - age) % 16); }

private:
    std::array<T, 16> items_{};
    unsigned newest_ = 0;
};

/// Each triangle has a code of one byte, which tells of recent edges and vertices that it uses again.
class TriangleDecoder {
public:
    using Corners = std::array<std::uint32_t, 3>;

    TriangleDecoder(PackedBytes data, PackedBytes table, bool hasSteps)
        : stream(data), table_(table), hasSteps_(hasSteps) {}

    Corners take(unsigned code) {
        const Corners corners = code < 0xf0 ? onRecentEdge(code) : apart(code);
        const auto [a, b, c] = corners;
        if (code >= 0xf0) edges_.add({b, a});
        edges_.add({c, b});
        edges_.add({a, c});
        return corners;
    }

    MeshoptStream stream;

private:
    static constexpr unsigned spelledOut = 15;

    Corners onRecentEdge(unsigned code) {
        const auto [a, b] = edges_[code >> 4U];
        const unsigned third = code & 15U;
        if (third > 0 && third < (hasSteps_ ? 13 : spelledOut)) return {a, b, vertices_[third]};
        if (third == 13) --last_;
        if (third == 14) ++last_;
        if (third == spelledOut) last_ += unzigzagged(stream.varint());
        vertices_.add(third == 0 ? next_++ : last_);
        return {a, b, vertices_[0]};
    }

    Corners apart(unsigned code) {
        const bool isInTable = code < 0xfe;
        const unsigned others = isInTable ? table_[code & 15U] : stream.byte();
        if (!isInTable && others == 0) next_ = 0;
        const std::array<unsigned, 3> kinds{code == 0xff ? spelledOut : 0, others >> 4U, others & 15U};
        const Recent<std::uint32_t> earlier = vertices_;
        Corners corners{};
        for (std::size_t at = 0; at < 3; ++at) {
            const unsigned kind = kinds.at(at);
            if (kind != 0 && (kind != spelledOut || isInTable)) {
                corners.at(at) = earlier[kind - 1];
                continue;
            }
            corners.at(at) = kind == 0 ? next_++ : last_ += unzigzagged(stream.varint());
            vertices_.add(corners.at(at));
        }
        return corners;
    }

    PackedBytes table_;
    bool hasSteps_;  ///< From version 1 on, two codes step from the last index that was spelled out.
    Recent<std::array<std::uint32_t, 2>> edges_;
    Recent<std::uint32_t> vertices_;
    std::uint32_t next_ = 0;  ///< The first vertex that no triangle has used.
    std::uint32_t last_ = 0;
};

bool decodeTriangles(PackedBytes packed, std::size_t stride, std::span<unsigned char> out) {
    constexpr std::size_t tableBytes = 16;
    const std::size_t triangles = out.size() / stride / 3;
    if (packed.size() < 1 + triangles + tableBytes || (packed[0] != 0xe0 && packed[0] != 0xe1)) return false;
    TriangleDecoder decoder(packed.first(packed.size() - tableBytes).subspan(1 + triangles), packed.last(tableBytes),
                            packed[0] == 0xe1);
    for (std::size_t at = 0; const unsigned code : packed.subspan(1, triangles))
        for (const std::uint32_t corner : decoder.take(code)) std::memcpy(&out[at++ * stride], &corner, stride);
    return decoder.stream.isAtEnd();
}

/// Each index is a difference from one of two earlier ones.
bool decodeIndices(PackedBytes packed, std::size_t stride, std::span<unsigned char> out) {
    constexpr std::size_t tail = 4;
    if (packed.size() < 1 + tail || (packed[0] != 0xd0 && packed[0] != 0xd1)) return false;
    MeshoptStream stream(packed.subspan(1, packed.size() - 1 - tail));
    std::array<std::uint32_t, 2> last{};
    for (std::size_t at = 0; at < out.size(); at += stride) {
        const std::uint32_t code = stream.varint();
        std::memcpy(&out[at], &(last.at(code & 1U) += unzigzagged(code >> 1U)), stride);
    }
    return stream.isAtEnd();
}

/// Replaces each `Element` of the bytes with what `change` makes of it.
template <class Element>
void filterEach(std::span<unsigned char> bytes, Element (*change)(Element)) {
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Element)) {
        Element element{};
        std::memcpy(&element, &bytes[at], sizeof element);
        element = change(element);
        std::memcpy(&bytes[at], &element, sizeof element);
    }
}

template <class Whole>
Whole normalizedWhole(float share) {
    constexpr float most = (1U << (8 * sizeof(Whole) - 1)) - 1;
    return Whole(std::lround(std::clamp(share, -1.F, 1.F) * most));
}

template <class Whole>
std::array<Whole, 4> fromOctahedral(std::array<Whole, 4> stored) {
    const float z = float(stored[2]) - std::abs(float(stored[0])) - std::abs(float(stored[1]));
    const auto unfolded = [&](float part) { return part + (part < 0 ? -1.F : 1.F) * std::min(z, 0.F); };
    const float x = unfolded(stored[0]);
    const float y = unfolded(stored[1]);
    const float length = std::max(std::sqrt(x * x + y * y + z * z), 1e-6F);
    return {normalizedWhole<Whole>(x / length), normalizedWhole<Whole>(y / length), normalizedWhole<Whole>(z / length),
            stored[3]};
}

/// The largest part is left out. The last number has its position, and the scale of the other three.
std::array<std::int16_t, 4> fromQuaternion(std::array<std::int16_t, 4> stored) {
    const auto last = std::uint16_t(stored[3]);
    const float scale = 1 / (std::numbers::sqrt2_v<float> * float(std::int16_t(last | 3U)));
    std::array<std::int16_t, 4> whole{};
    float rest = 1;
    for (unsigned at = 0; at < 3; ++at) {
        const float part = float(stored.at(at)) * scale;
        rest -= part * part;
        whole.at((last + 1 + at) % 4) = normalizedWhole<std::int16_t>(part);
    }
    whole.at(last % 4U) = normalizedWhole<std::int16_t>(std::sqrt(std::max(rest, 0.F)));
    return whole;
}

/// The high byte is an exponent, and the rest a mantissa; both are signed.
std::uint32_t fromExponential(std::uint32_t stored) {
    const std::int32_t mantissa = std::int32_t(stored << 8U) / 256;
    return std::bit_cast<std::uint32_t>(std::ldexp(float(mantissa), std::int8_t(stored >> 24U)));
}

bool isAllowed(const MeshoptLayout& layout) {
    const auto& [mode, filter, count, stride] = layout;
    if (count == 0 || stride == 0) return false;
    if (mode == "TRIANGLES" || mode == "INDICES")
        return (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0) && filter.empty();
    if (mode != "ATTRIBUTES" || stride % 4 != 0 || stride > 256) return false;
    return filter.empty() || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

}  // namespace

std::optional<std::vector<unsigned char>> decodeMeshopt(const MeshoptLayout& layout, PackedBytes packed) {
    const auto& [mode, filter, count, stride] = layout;
    // Even a run of zeros takes a byte for each 64.
    if (!isAllowed(layout) || count / 128 > packed.size() / stride) return std::nullopt;
    std::vector<unsigned char> bytes(count * stride);
    const auto decodeList = mode == "TRIANGLES" ? decodeTriangles : decodeIndices;
    if (!(mode == "ATTRIBUTES" ? decodeAttributes : decodeList)(packed, stride, bytes)) return std::nullopt;
    if (filter == "OCTAHEDRAL" && stride == 4) filterEach(bytes, fromOctahedral<std::int8_t>);
    if (filter == "OCTAHEDRAL" && stride == 8) filterEach(bytes, fromOctahedral<std::int16_t>);
    if (filter == "QUATERNION") filterEach(bytes, fromQuaternion);
    if (filter == "EXPONENTIAL") filterEach(bytes, fromExponential);
    return bytes;
}

}  // namespace covey
