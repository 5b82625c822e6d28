#pragma once

#include "core/sim/run/population.h"

#include <list>

namespace lockscope::sim {

/// Decides when each of a scenario's faults strikes, and whom, and has it carried out.
class Nemesis {
public:
    Nemesis(Runtime& runtime, Surroundings& shared, Population& population, World& world, Witness& witness);
    Q_DISABLE_COPY_MOVE(Nemesis)
    ~Nemesis();

    /// Whether no fault is under way or set for a later time.
    bool idle() const;
    /// No fault starts or ends after this.
    void halt();

private:
    struct Plan {
        const Fault& fault;
        std::optional<Point> point;
        Random random;
        Time due; ///< Of a fault with `at`: when it may next strike.
    };

    bool fires(Plan& plan, int client);
    bool passes(int client, int resource, Point point);
    bool losesReply(const Witness::Errand& errand, Point point);
    Task<> strikeOnTime(Plan& plan);
    void launch(const Fault& fault, int client, int resource);
    Event describe(const Fault& fault, int client, int resource);
    Task<> strike(const Fault& fault, Event struck);
    void forceRelease(int resource);

    Runtime& m_runtime;
    Surroundings& m_shared;
    Population& m_population;
    World& m_world;
    Witness& m_witness;
    std::vector<Plan> m_plans;
    std::list<Job> m_jobs;
    size_t m_jobsAtLastSweep = 0;
};

} // namespace lockscope::sim
