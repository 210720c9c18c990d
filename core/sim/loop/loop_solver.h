#pragma once

#include "core/base/workers.h"
#include "core/sim/loop/track_solver.h"

namespace covey {

/// Closes all the tracks of a retimed recording. First they are solved side by side, and each pushes off those that
/// come nearer than they did. Then each is solved further by itself, until it keeps to its limits and clear of the
/// obstacles. A flock for which that fails gets a refusal, and every other its seam.
class LoopSolver {
public:
    /// The recording must outlive it.
    explicit LoopSolver(LoopRecording& recording);

    bool isDone() const { return iteration_ > iterations && finished_ == tracks_.size() && isMeasured_; }
    void step(Workers& workers);
    double shareDone() const;

private:
    static constexpr int iterations = 80;

    struct Entry {
        std::size_t flock;
        LoopTrack* track;
        TrackSolver solver;
        std::string refusal;
    };
    /// Of one flock, at one knot.
    struct Sums {
        glm::dvec3 headings{0};
        double spacing = 0;
    };

    /// Finds each track's pushes, and each flock's sums.
    void surveyNeighbors(Workers& workers);
    /// Of a flock over the whole loop, as last surveyed.
    struct Means {
        double spacing = 0;
        double order = 0;
    };
    Means meansOf(std::size_t flock) const;
    void adjustAlignment();
    void surveyKnot(std::size_t knot, Workers& alone);
    Vec3 pushBetween(const Entry& own, const Entry& other, std::size_t knot) const;
    void finish(Entry& entry) const;
    /// A track may be caught on the wrong side of something. It then begins again from that of a mate which is not.
    void rescueStuck(Workers& workers);
    std::string refusalOf(Entry& entry) const;
    void measure(Workers& workers);

    LoopRecording* recording_;
    std::vector<Entry> tracks_;
    TrackStage first_;
    TrackStage together_;
    TrackStage alone_;
    // By flock, and then by knot.
    std::vector<std::vector<Sums>> sums_;
    std::vector<std::vector<Vec3>> headings_;
    /// For each flock, how far members that turn are led to turn together. It rises while the order is too low.
    std::vector<float> alignment_;
    int iteration_ = 0;
    std::size_t finished_ = 0;
    bool isMeasured_ = false;
};

}  // namespace covey
