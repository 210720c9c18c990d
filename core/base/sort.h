#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <utility>

namespace covey {

/// Shell's sort (1959), with gaps that grow by 2.25 (Tokuda, 1992). Up to 16 items it is an insertion sort.
template <class Range, class Compare, class Project>
void shellSort(Range& range, Compare compare, Project project) {
    const auto items = std::ranges::begin(range);
    const std::ptrdiff_t count = std::ranges::ssize(range);
    std::ptrdiff_t gap = 1;
    while (count > 16 && 4 * gap < count) gap = gap * 9 / 4 + 1;
    for (; gap > 0; gap = gap * 4 / 9) {
        for (std::ptrdiff_t next = gap; next < count; ++next)
            for (std::ptrdiff_t at = next;
                 at >= gap && compare(std::invoke(project, items[at]), std::invoke(project, items[at - gap]));
                 at -= gap)
                std::ranges::iter_swap(items + at, items + (at - gap));
    }
}

/// As std::ranges::sort. Each use of that adds 2 kB to a web page's download, so there it is Shell's, which adds a
/// tenth of that and is slower on long lists. What sorts much in every frame calls the standard one.
template <class Range, class Compare = std::ranges::less, class Project = std::identity>
void sortRange(Range&& range, Compare compare = {}, Project project = {}) {
#ifdef __EMSCRIPTEN__
    shellSort(range, compare, project);
#else
    std::ranges::sort(std::forward<Range>(range), compare, project);
#endif
}

}  // namespace covey
