import pytest
import torch

from tgbench_models.torch_nets import baselines
from tgbench_models.torch_nets.selective import CHUNK, selective_scan
from tgbench_models.torch_nets.state_space import SSM

NETS = ["lstm", "gru", "tcn", "transformer", "ssm", "mamba"]


def built(name):
    torch.manual_seed(0)
    return getattr(baselines, name).classifier.module(3, 18)


@pytest.mark.parametrize("name", NETS)
def test_the_baselines_have_about_as_many_weights(name):
    assert 9_000 < sum(each.numel() for each in built(name).parameters()) < 12_000


@pytest.mark.parametrize("name", NETS)
def test_no_output_depends_on_later_frames(name):
    net, x = built(name), torch.randn(2, 75, 3)
    with torch.no_grad():
        torch.testing.assert_close(net(x[:, :41]), net(x)[:, :41], rtol=1e-4, atol=1e-4)


def test_the_selective_scan_is_its_recurrence():
    torch.manual_seed(0)
    batch, time, heads, width, states = 2, 3 * CHUNK, 3, 2, 4
    values = torch.randn(batch, time, heads, width)
    write, read = torch.randn(2, batch, time, states)
    step, decay = torch.rand(batch, time, heads), torch.tensor([0.01, 0.3, 20])
    state, expected = torch.zeros(batch, heads, states, width), []
    for now in range(time):
        size = step[:, now, :, None, None]
        added = torch.einsum("bs,bhw->bhsw", write[:, now], values[:, now])
        state = torch.exp(-decay[:, None, None] * size) * state + size * added
        expected.append(torch.einsum("bs,bhsw->bhw", read[:, now], state).flatten(1))
    found = selective_scan(values.flatten(2), write, read, step, decay)
    torch.testing.assert_close(found, torch.stack(expected, 1), rtol=1e-3, atol=1e-3)


def test_a_state_space_layer_with_a_scaled_step_follows_a_stretch_exactly():
    torch.manual_seed(0)
    net, x = SSM(3, 2, layers=1), torch.randn(2, 20, 3)
    slow = x.repeat_interleave(4, dim=1)
    with torch.no_grad():
        told = net(slow, dt=torch.tensor([0.25, 1.0]))[:, 3::4]
        torch.testing.assert_close(told[0], net(x)[0], rtol=1e-3, atol=1e-3)
        assert (told[1] - net(x)[1]).abs().max() > 0.1
