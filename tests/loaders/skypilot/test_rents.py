import datetime
import gzip

import pytest

from graph.model.vocabulary import Basis
from loaders.faults import InputError
from loaders.names.catalogue import load_catalogue
from loaders.options import LoadOptions
from loaders.skypilot import loader
from loaders.skypilot.parts import part_of
from tests.support.data import DATA, needs_real_data
from tests.support.price_lists import prices_in, rent_list

H200 = "gpu-h200-sxm_8gpu,H200,8.0,28.00,north,11.60"
GOOGLE = "InstanceType,AcceleratorName,AcceleratorCount,Region,AvailabilityZone,Price,SpotPrice"


def amounts(rents):
    return {(each.terms, each.usd_per_device_hour, each.regions) for each in rents}


@needs_real_data
def test_nebius():
    rents, warnings = prices_in(DATA / "prices/skypilot/nebius/vms.csv")
    planned = {(each.accelerator_id, each.usd_per_device_hour) for each in rents if each.cheapest}
    assert {each for each in planned if "200" in each[0]} == {
        ("accelerators/nvidia-h200-sxm", 3.5),
        ("accelerators/nvidia-b200", 5.5),
    }
    assert {(each.supplier, each.terms) for each in rents if each.cheapest} == {("Nebius", "ON_DEMAND")}
    assert not any("cpu-d3" in each.listed_as for each in rents)
    assert warnings == [
        "line 78: left out 2, as the accelerator is ambiguous or not in the catalogue: RTX6000"
    ]


def test_a_price_is_one_over_its_regions_and_spot_is_another(tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "_ROWS_AT_ONCE", 2)
    rows = H200, "cpu,,0,1,north,", H200.replace("north", "west"), "gpu-h200-sxm_8gpu,H200,8,32,east,0.00"
    rents, warnings = prices_in(rent_list(tmp_path, *rows))
    assert amounts(rents) == {
        ("ON_DEMAND", 3.5, ("north", "west")),
        ("ON_DEMAND", 4, ("east",)),
        ("SPOT", 1.45, ("north", "west")),
    }
    [figure] = [each.device_price for each in rents if each.cheapest]
    assert (figure.value, figure.basis, figure.evidence[0].locator, warnings) == (
        3.5,
        Basis.DECLARED,
        "line 2",
        [],
    )


def test_columns_may_stand_in_any_order_and_a_device_may_be_split(tmp_path):
    header = "Region,Price,AcceleratorCount,AcceleratorName,InstanceType"
    path = rent_list(tmp_path, "west,0.25,0.125,L4,g6f.large", header=header, cloud="aws")
    packed = path.with_suffix(".csv.gz")
    packed.write_bytes(gzip.compress(path.read_bytes()))
    [rent], _ = prices_in(packed)
    assert (rent.supplier, rent.devices, rent.usd_per_device_hour) == ("AWS", 0.125, 2)


def test_its_day_is_the_edition_or_else_today(tmp_path):
    path, edition = rent_list(tmp_path, H200), datetime.datetime(2026, 3, 31, tzinfo=datetime.UTC)
    assert prices_in(path)[0][0].date == datetime.date.today()
    rent = prices_in(path, options=LoadOptions(edition=edition))[0][0]
    assert [rent.stale_on(datetime.date(2026, *day)) for day in ((6, 30), (7, 1))] == [False, True]


def test_accelerators_that_are_priced_apart_get_the_host_of_their_zone(tmp_path):
    rows = (
        ",H200,8,north,north-a,70,",
        ",H200,8,west,west-a,60,",
        ",B200,8,north,north-a,88,",
        ",T4,1,north,north-a,0.35,",
        "a3-ultragpu-8g,,,north,north-a,14.5,",
        "a3-ultragpu-8g,,,west,west-b,14.5,",
        "a4-highgpu-8g,,,north,north-a,0.0,",
    )
    rents, _ = prices_in(rent_list(tmp_path, *rows, header=GOOGLE, cloud="gcp"))
    assert {(each.usd_per_hour, each.host_included, each.cheapest) for each in rents} == {
        (84.5, True, True),
        (88, True, True),
        (60, False, False),
        (0.35, False, False),
    }
    [whole] = [each.instance_price for each in rents if each.usd_per_hour == 84.5]
    assert ([each.value for each in whole.inputs], whole.evidence[0].locator) == (
        [70, 14.5],
        "line 2 and line 6",
    )
    assert all(("the host machine" in each.leaves_out) != each.host_included for each in rents)


@pytest.mark.parametrize(
    ("cloud", "accelerator", "instance", "expected"),
    [
        ("aws", "H100", "p5.48xlarge", "nvidia-h100-sxm"),
        ("aws", "A100", "p4d.24xlarge", "nvidia-a100-40gb-sxm4"),
        ("aws", "B200", "p6e-gb200.36xlarge", "nvidia-gb200"),
        ("aws", "T4g", "g5g.xlarge", None),
        ("azure", "H100", "Standard_NC40ads_H100_v5", "nvidia-h100-nvl"),
        ("azure", "H100", "Standard_ND96isr_H100_v5", "nvidia-h100-sxm"),
        ("azure", "A100-80GB", "Standard_NC24ads_A100_v4", None),
        ("gcp", "H100-MEGA", "a3-megagpu-8g", "nvidia-h100-sxm"),
        ("lambda", "H100", "gpu_1x_h100_pcie", "nvidia-h100-pcie"),
        ("lambda", "A100-80GB", "gpu_8x_a100_80gb_sxm4", "nvidia-a100-80gb-sxm4"),
        ("lambda", "GH200", "gpu_1x_gh200", None),
        ("oci", "H100", "BM.GPU.H100.8", "nvidia-h100-sxm"),
        ("runpod", "H100", "1x_H100_SECURE", "nvidia-h100-pcie"),
        ("runpod", "H200-SXM", "8x_H200-SXM_SECURE", "nvidia-h200-sxm"),
        ("runpod", "MI300X", "8x_MI300X_SECURE", "amd-instinct-mi300x"),
        ("shadeform", "H100", "paperspace_H100", None),
        ("fluidstack", "H100-NVLINK", "H100_NVLINK_80GB::8", None),
        ("vast", "H200", "1x-H200_NVL-32-65536", "nvidia-h200-nvl"),
        ("vast", "A100", "1x-A100_SXM4-32-65536", None),
        ("verda", "H100", "1H100.80S.32V", "nvidia-h100-sxm"),
        ("verda", "RTX-6000-Ada", "1RTX6000ADA.10V", "nvidia-rtx-6000-ada"),
        ("verda", "RTX-PRO-6000", "1RTXPRO6000.30V", None),
    ],
)
def test_a_row_names_one_part_or_none(cloud, accelerator, instance, expected):
    part = part_of(accelerator, instance, cloud, load_catalogue())
    assert (part and part.name.id.removeprefix("accelerators/")) == expected


def test_an_h200_of_no_stated_form_says_so():
    assert "NVL" in part_of("H200", "8x-H200-32", "vast", load_catalogue()).caveats[0]
    assert not part_of("H200", "p5en.48xlarge", "aws", load_catalogue()).caveats


@pytest.mark.parametrize("price", ["0", "-44", ""])
def test_what_is_no_price_is_left_out_and_told(tmp_path, price):
    rents, warnings = prices_in(rent_list(tmp_path, H200, f"b200,B200,8,{price},north,"))
    assert {each.listed_as for each in rents} == {"gpu-h200-sxm_8gpu"}
    assert warnings == ["line 3: left out 1, as the price is zero, negative or missing: b200"]


@pytest.mark.parametrize(
    ("rows", "end", "message"),
    [
        ((H200, "b200,B200,8,4"), "", "line 3: the row has 4 cells.*cut short"),
        ((H200, "b200,B200,8,$44,north,"), "\n", "line 3, column 'Price'.*not a number"),
        (("b200,B200,8,0,north,",), "\n", "holds no price to load; left out 1, as the price is zero"),
    ],
)
def test_a_broken_list_is_refused(tmp_path, rows, end, message):
    with pytest.raises(InputError, match=message):
        prices_in(rent_list(tmp_path, *rows, end=end))


def test_a_last_price_that_may_have_lost_digits_is_not_taken(tmp_path):
    header = "InstanceType,AcceleratorName,AcceleratorCount,Price"
    rents, warnings = prices_in(
        rent_list(tmp_path, "one,B200,1,5.5", "eight,B200,8,4", header=header, end="")
    )
    assert [each.listed_as for each in rents] == ["one"]
    assert warnings[-1].startswith("line 3: the last line has no end, so the list may be cut short")


def test_a_list_of_no_cloud_is_told_a_name_that_needs_no_folder(tmp_path):
    path = rent_list(tmp_path, H200, cloud="uploaded")
    assert "a file CLOUD.csv names it" in prices_in(path)[1][-1]
    for name, supplier in (("nebius.csv", "Nebius"), ("acme.csv", "acme")):
        path = path.rename(path.with_name(name))
        assert prices_in(path)[0][0].supplier == supplier


def test_an_unknown_cloud_is_its_folder_but_never_a_part_of_an_address(tmp_path, download_server):
    path = rent_list(tmp_path, H200, cloud="acme")
    assert prices_in(path)[0][0].supplier == "acme"
    download_server.replies = [(200, path.read_bytes(), {})]
    for folder, supplier in (("hunter2", "127.0.0.1"), ("verda", "Verda")):
        assert prices_in(f"http://{download_server.host}/{folder}/vms.csv")[0][0].supplier == supplier
