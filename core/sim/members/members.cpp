#include "core/sim/members/members.h"

#include <cstring>

#include "core/base/hash.h"
#include "core/base/workers.h"

namespace covey {

namespace {

/// With a size that is known at compile time, each copy is a move or two.
template <class Size>
void gatherValues(const std::byte* from, std::span<const std::uint32_t> sources, std::byte* to, Size size) {
    for (std::size_t at = 0; at < sources.size(); ++at)
        std::memcpy(to + at * size, from + std::size_t{sources[at]} * size, size);
}

template <std::size_t... Sizes>
void gatherValuesOfSize(const std::byte* from, std::span<const std::uint32_t> sources, std::byte* to,
                        std::size_t size) {
    if (!((size == Sizes && (gatherValues(from, sources, to, std::integral_constant<std::size_t, Sizes>()), true)) ||
          ...))
        gatherValues(from, sources, to, size);
}

}  // namespace

void Members::resize(std::size_t count) {
    if (count > stride_ || values_.empty()) {
        Members larger(layout_, columns_);
        // With nothing to keep, its memory is used again.
        if (count_ == 0) std::swap(larger.values_, values_);
        if (count_ == 0) std::swap(larger.attributes_, attributes_);
        // A flock that grows gets room to spare, so that a birth seldom costs a copy.
        larger.stride_ = (std::max(count, stride_ + stride_ / 2) + maxLanes - 1) / maxLanes * maxLanes;
        larger.values_.resize(larger.stride_ * columns_ + maxLanes);
        if (!attributes().empty())
            larger.attributes_.resize(larger.stride_ * layout_->bytesPerMember() + maxLanes * sizeof(float));
        for (std::size_t which = 0; count_ > 0 && which < columns_; ++which)
            std::ranges::copy(column(which), larger.column(which).data());
        for (const Attribute& attribute : count_ > 0 ? attributes() : std::span<const Attribute>())
            std::copy_n(valueOf(attribute, 0), count_ * attribute.size(), larger.valueOf(attribute, 0));
        *this = std::move(larger);
    }
    count_ = count;
}

void Members::gather(const Members& from, std::span<const std::uint32_t> sources, Workers& workers) {
    resize(sources.size());
    workers.inRanges(count_, [&](std::size_t first, std::size_t size) {
        for (std::size_t which = 0; which < columns_; which += 3) {
            const ConstVectors values = from[Quantity(which)];
            const Vectors<float> to = (*this)[Quantity(which)];
            for (std::size_t slot = first; slot < first + size; ++slot) to.set(slot, values[sources[slot]]);
        }
        for (const Attribute& attribute : attributes())
            gatherValuesOfSize<1, 4, 8, 12, 16, 20, 28>(from.valueOf(attribute, 0), sources.subspan(first, size),
                                                        valueOf(attribute, first), attribute.size());
    });
}

void Members::remove(std::size_t slot) {
    const std::size_t last = count_ - 1;
    for (std::size_t which = 0; which < columns_; ++which) column(which)[slot] = column(which)[last];
    for (const Attribute& attribute : attributes())
        std::memmove(valueOf(attribute, slot), valueOf(attribute, last), attribute.size());
    count_ = last;
}

void Members::addRemainders() {
    if (hasRemainders()) return;
    values_.resize(stride_ * columns_);
    columns_ += 3;
    values_.resize(stride_ * columns_ + maxLanes);
}

void Members::resetAttributes(std::size_t slot) {
    if (hasRemainders()) (*this)[Remainder].set(slot, Vec3(0));
    for (const Attribute& attribute : attributes()) std::ranges::copy(attribute.initial, valueOf(attribute, slot));
}

void Members::resetAllAttributes() {
    for (const Attribute& attribute : attributes())
        for (std::size_t slot = 0; slot < count_; ++slot)
            std::ranges::copy(attribute.initial, valueOf(attribute, slot));
}

void Members::copyMember(std::size_t slot, const Members& from, std::size_t fromSlot) {
    for (std::size_t which = 0; which < columns_; ++which)
        column(which)[slot] = which < from.columns_ ? from.column(which)[fromSlot] : 0;
    for (const Attribute& attribute : attributes())
        std::copy_n(from.valueOf(attribute, fromSlot), attribute.size(), valueOf(attribute, slot));
}

void Members::carryAttributes(const Members& before, std::size_t first, std::size_t count) {
    for (const Attribute& attribute : attributes()) {
        if (attribute.reset == Reset::AtBirth)
            std::copy_n(before.valueOf(attribute, first), count * attribute.size(), valueOf(attribute, first));
        else if (attribute.size() == 1)
            std::fill_n(valueOf(attribute, first), count, attribute.initial[0]);
        else
            for (std::size_t slot = first; slot < first + count; ++slot)
                std::ranges::copy(attribute.initial, valueOf(attribute, slot));
    }
}

Members Members::migrated(const AttributeLayout& layout, const Migration& migration) const {
    Members result(&layout, columns_);
    result.resize(count_);
    for (std::size_t which = 0; which < columns_; ++which)
        std::ranges::copy(column(which), result.column(which).begin());
    for (const Attribute& attribute : layout.all()) {
        const Attribute* kept = layout_->find(attribute.key);
        for (std::size_t slot = 0; slot < count_; ++slot) {
            std::byte* value = result.valueOf(attribute, slot);
            std::copy_n(kept ? valueOf(*kept, slot) : attribute.initial.data(), attribute.size(), value);
            if (kept && attribute.migrate) attribute.migrate(value, migration);
        }
    }
    return result;
}

void Members::addTo(Hash& hash) const {
    for (std::size_t which = 0; which < columns_; ++which) hash.addBytes(std::as_bytes(column(which)));
    for (const Attribute& attribute : attributes())
        if (!attribute.isVisual) hash.addBytes(bytesOf(attribute));
}

}  // namespace covey
