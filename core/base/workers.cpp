#include "core/base/workers.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

namespace covey {

struct Workers::Pool {
    int threads = 1;
    std::optional<tbb::global_control> moreThanCores;
    tbb::task_arena arena;
};

Workers::Workers(int threads) : pool_(std::make_unique<Pool>()) {
    const int cores = tbb::info::default_concurrency();
    pool_->threads = threads > 0 ? threads : cores;
    if (threads > cores) pool_->moreThanCores.emplace(tbb::global_control::max_allowed_parallelism, threads);
    pool_->arena.initialize(pool_->threads);
}

Workers::~Workers() = default;

int Workers::threads() const { return pool_->threads; }

void Workers::run(std::size_t items, const void* callable, Call call) {
    if (items <= 1 || pool_->threads == 1) {
        for (std::size_t item = 0; item < items; ++item) call(callable, item, 0);
        return;
    }
    pool_->arena.execute([&] {
        tbb::parallel_for(std::size_t{0}, items, [&](std::size_t item) {
            call(callable, item, std::size_t(tbb::this_task_arena::current_thread_index()));
        });
    });
}

}  // namespace covey
