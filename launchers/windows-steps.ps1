# Starts unoref on Windows. The first time, it brings uv, Python and the packages.
$ErrorActionPreference = 'Stop'

$UvVersion = '0.12.9'
$PythonVersion = 'cpython-3.12-windows-x86_64-none'  # Windows on ARM runs this too
$UvReleases = 'https://github.com/astral-sh/uv/releases/download'

$root = Split-Path -Parent $PSScriptRoot
# Not inside this folder: OneDrive syncs Desktop and Documents, and spoils an environment there.
$own = Join-Path $env:LOCALAPPDATA 'unoref-program\launcher'
$uv = Join-Path $own 'uv.exe'
$python = Join-Path $own 'venv\Scripts\python.exe'
$receipt = Join-Path $own 'installed'
$startedFrom = Join-Path $own 'folder'
$uvHashes = Join-Path $PSScriptRoot "pins\uv-$UvVersion.sha256"
$packages = Join-Path $PSScriptRoot 'pins\packages.txt'
$project = Join-Path $root 'pyproject.toml'

function Stop-With($message) {
    Write-Host $message
    exit 1
}

function Get-Uv {
    $name = 'uv-x86_64-pc-windows-msvc.zip'
    $archive = Join-Path $own $name
    curl.exe -fL --progress-bar -o $archive "$UvReleases/$UvVersion/$name"
    if ($LASTEXITCODE) { Stop-With 'uv could not be downloaded. The first start needs the internet.' }
    $hash = (Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash
    if ((Get-Content -LiteralPath $uvHashes) -notcontains "$hash  $name") {
        Stop-With 'The download of uv is not the file that was expected, so it was not run. Try again.'
    }
    Expand-Archive -LiteralPath $archive -DestinationPath $own -Force
    Remove-Item -LiteralPath $archive
}

function New-Shortcut {
    $path = Join-Path ([Environment]::GetFolderPath('Desktop')) 'unoref.lnk'
    $shortcut = (New-Object -ComObject WScript.Shell).CreateShortcut($path)
    $shortcut.TargetPath = Join-Path $PSScriptRoot 'Windows.cmd'
    $shortcut.Save()
}

function Install-Unoref {
    $env:UV_PYTHON_INSTALL_DIR = Join-Path $own 'python'
    $env:UV_NO_CACHE = '1'
    [IO.Directory]::CreateDirectory($own) | Out-Null
    Write-Host 'Setting unoref up. This takes a few minutes, once.'
    Write-Host '1 of 3: uv, which fetches the rest'
    Get-Uv
    Write-Host '2 of 3: Python'
    & $uv venv --clear --no-project --managed-python --python $PythonVersion (Join-Path $own 'venv')
    if ($LASTEXITCODE) { Stop-With 'Python could not be downloaded. The first start needs the internet.' }
    Write-Host '3 of 3: unoref'
    Push-Location -LiteralPath $root
    & $uv pip install --python $python --require-hashes --only-binary ':all:' -r 'launchers\pins\packages.txt'
    if (-not $LASTEXITCODE) { & $uv pip install --python $python --no-deps --no-build-isolation . }
    Pop-Location
    if ($LASTEXITCODE) { Stop-With 'unoref could not be installed; the lines above say why.' }
}

$wanted = "$((Get-FileHash -LiteralPath $uvHashes, $packages, $project).Hash)"
$isInstalled = [IO.File]::Exists($python) -and [IO.File]::Exists($receipt) -and [IO.File]::ReadAllText($receipt) -eq $wanted
if (-not $isInstalled) {
    Install-Unoref
    [IO.File]::WriteAllText($receipt, $wanted)
}
if (-not [IO.File]::Exists($startedFrom) -or [IO.File]::ReadAllText($startedFrom) -ne $root) {
    try { New-Shortcut } catch { Write-Host 'No shortcut could be made. Start unoref from this folder.' }
    [IO.File]::WriteAllText($startedFrom, $root)
}
# It runs the code in this folder. An editable install would do that with a .pth file, which Python may misread.
$env:PYTHONPATH = $root
& $python -P -m unoref @args
exit $LASTEXITCODE
