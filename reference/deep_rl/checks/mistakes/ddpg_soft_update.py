from torch import nn

from grader.judging import mistake

from ...ddpg import soft_update


@mistake("soft_update")
def swaps_tau(target: nn.Module, online: nn.Module, tau: float) -> None:
    """τ weights the old target instead of the online network. What should τ = 0 do?"""
    soft_update(target, online, 1 - tau)


@mistake("soft_update")
def hard_update(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online network is copied outright. Where does τ come in?"""
    soft_update(target, online, 1.0)


@mistake("soft_update")
def changes_nothing(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target network does not change. Do you write into its parameters, or only bind a name to
    a new tensor?
    """
    soft_update(target, online, 0.0)


@mistake("soft_update")
def fixed_tau(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The step is always 0.005. Where does `tau` come in?"""
    soft_update(target, online, 0.005)


@mistake("soft_update")
def smaller_fixed_tau(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The step is always 0.001. Where does `tau` come in?"""
    soft_update(target, online, 0.001)


@mistake("soft_update")
def plain_average(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The two networks are always averaged equally. Where does τ come in?"""
    soft_update(target, online, 0.5)


@mistake("soft_update")
def updates_online_network(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online network moves instead of the target. Which one follows the other?"""
    soft_update(online, target, tau)


@mistake("soft_update")
def blends_into_online_network(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The blend is written into the online network. Which one follows the other?"""
    soft_update(online, target, 1 - tau)


@mistake("soft_update")
def moves_away(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target moves away from the online network. Which difference points towards it?"""
    soft_update(target, online, -tau)


@mistake("soft_update")
def overwrites_both(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Both networks end up holding the blend. Which one should stay as it was?"""
    soft_update(target, online, tau)
    soft_update(online, target, 1.0)


@mistake("soft_update")
def old_value_not_shrunk(target: nn.Module, online: nn.Module, tau: float) -> None:
    """A share of the online network is added, but nothing is taken away. What should happen when
    the two are equal?
    """
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data += tau * new.data


@mistake("soft_update")
def old_value_dropped(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target's old value is thrown away. What should τ = 0 do?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data = tau * new.data


@mistake("soft_update")
def online_not_scaled(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online parameters are added in full. What should the two shares sum to?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data = (1 - tau) * old.data + new.data


@mistake("soft_update")
def only_decays(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The target only shrinks. Where does the online network come in?"""
    for old in target.parameters():
        old.data *= 1 - tau


@mistake("soft_update")
def shrinks_after_adding(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online share is shrunk along with the old value. In which order do your in-place steps
    run?
    """
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data.add_(tau * new.data).mul_(1 - tau)


@mistake("soft_update")
def scales_online_in_place(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The online network is scaled by τ on the way. Which of your operations work in place?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data.mul_(1 - tau).add_(new.data.mul_(tau))


@mistake("soft_update")
def skips_biases(target: nn.Module, online: nn.Module, tau: float) -> None:
    """The biases stay as they were. Are they parameters too?"""
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        if old.ndim > 1:
            old.data.lerp_(new.data, tau)


@mistake("soft_update")
def shares_memory(target: nn.Module, online: nn.Module, tau: float) -> None:
    """At τ = 1 the target is given the online network's own tensors. What happens to it at the next
    training step?
    """
    for old, new in zip(target.parameters(), online.parameters(), strict=True):
        old.data = new.data if tau == 1 else old.data.lerp(new.data, tau)


@mistake("soft_update")
def first_parameter_only(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Only the first parameter moves. Does your loop end early?"""
    next(target.parameters()).data.lerp_(next(online.parameters()).data, tau)


@mistake("soft_update")
def last_parameter_only(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Only the last parameter moves. Is the update inside your loop?"""
    list(target.parameters())[-1].data.lerp_(list(online.parameters())[-1].data, tau)


@mistake("soft_update")
def first_layer_only(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Only the first layer moves. How many layers may a network have?"""
    soft_update(next(target.children()), next(online.children()), tau)
