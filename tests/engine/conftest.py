import pytest

import chanfast as cf


@pytest.fixture(params=cf.batch.kernels())
def kernel(request):
    """Runs a test on each kernel that this processor has."""
    before = cf.batch.kernel()
    cf.batch.set_kernel(request.param)
    yield request.param
    cf.batch.set_kernel(before)
